// Levelloom for Unity and .NET. It calls the C library, whose header is levelloom.h.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Levelloom
{
    /// <summary>What kind of thing went wrong.</summary>
    public enum ErrorKind
    {
        /// <summary>A project, a setting or an argument is not valid.</summary>
        Invalid = 1,
        /// <summary>The project's own file cannot be read.</summary>
        File = 2,
        /// <summary>No attempt met the project's requirements.</summary>
        Unmet = 3,
        /// <summary>Levelloom itself failed.</summary>
        Bug = 4,
    }

    /// <summary>Its message names the cause and the place, as the command line does.</summary>
    public sealed class LevelloomException : Exception
    {
        internal LevelloomException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>What kind of thing went wrong.</summary>
        public ErrorKind Kind { get; }
    }

    /// <summary>A file in memory.</summary>
    public sealed class NamedBytes
    {
        /// <summary>Takes a path such as <c>art/walls.png</c>, and the file's contents.</summary>
        public NamedBytes(string name, byte[] bytes)
        {
            Name = name ?? throw new ArgumentNullException(nameof(name));
            Bytes = bytes ?? throw new ArgumentNullException(nameof(bytes));
        }

        /// <summary>Its path.</summary>
        public string Name { get; }
        /// <summary>Its contents.</summary>
        public byte[] Bytes { get; }
    }

    /// <summary>A recipe for levels. Several threads may generate at once, while none changes it.</summary>
    public sealed class Project : IDisposable
    {
        readonly Native.ProjectHandle handle;

        Project(IntPtr error, Native.ProjectHandle made)
        {
            Native.Check(error);
            handle = made;
            var fields = Marshal.PtrToStructure<Native.Project>(made.DangerousGetHandle());
            Seed = fields.Seed;
            Depth = fields.Depth;
            Floors = fields.Floors;
        }

        /// <summary>The seed that it was saved with.</summary>
        public ulong Seed { get; }
        /// <summary>The floor number that it was saved with.</summary>
        public int Depth { get; }
        /// <summary>The number of its floors.</summary>
        public int Floors { get; }

        /// <summary>Reads a project or a bundle from disk.</summary>
        public static Project Open(string path)
        {
            var error = Native.levelloom_project_open(Native.Encode(path, nameof(path)), out var made);
            return new Project(error, made);
        }

        /// <summary>Gives a built-in sample, such as <c>crypt</c>.</summary>
        public static Project Sample(string name)
        {
            var error = Native.levelloom_project_sample(Native.Encode(name, nameof(name)), out var made);
            return new Project(error, made);
        }

        /// <summary>Reads a bundle from memory.</summary>
        public static Project Load(byte[] bundle) => Load(new NamedBytes("project", bundle));

        /// <summary>Reads a bundle from memory, or a project and then the files that it links.</summary>
        public static Project Load(params NamedBytes[] files)
        {
            if (files == null || Array.IndexOf(files, null) >= 0)
                throw new ArgumentNullException(nameof(files));
            var pins = new List<GCHandle>();
            Func<byte[], IntPtr> pin = bytes =>
            {
                pins.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
                return pins[pins.Count - 1].AddrOfPinnedObject();
            };
            try
            {
                var native = Array.ConvertAll(files, file => new Native.File
                {
                    Name = pin(Native.Encode(file.Name, nameof(files))),
                    Bytes = pin(file.Bytes),
                    Length = (IntPtr)file.Bytes.Length,
                });
                var error = Native.levelloom_project_load(native, (IntPtr)native.Length, out var made);
                return new Project(error, made);
            }
            finally
            {
                pins.ForEach(pinned => pinned.Free());
            }
        }

        /// <summary>Sets a parameter of a pass, as in <c>Set("rooms.count", "(4, 9)")</c>.</summary>
        public void Set(string name, string value) => Native.Check(Native.levelloom_project_set(
            handle, Native.Encode(name, nameof(name)), Native.Encode(value, nameof(value))));

        /// <summary>Sets one of the project's variables to a text or a formula.</summary>
        public void SetVariable(string name, string value) => Native.Check(Native.levelloom_project_set_variable(
            handle, Native.Encode(name, nameof(name)), Native.Encode(value, nameof(value))));

        /// <summary>Sets one of the project's variables, as in <c>SetVariable("wealth", 10)</c>.</summary>
        public void SetVariable(string name, double value) =>
            SetVariable(name, value.ToString("R", System.Globalization.CultureInfo.InvariantCulture));

        /// <summary>Switches one of the project's variables on or off.</summary>
        public void SetVariable(string name, bool value) => SetVariable(name, value ? "true" : "false");

        /// <summary>Sets the size in cells.</summary>
        public void SetSize(int width, int height) => Native.Check(Native.levelloom_project_set_size(
            handle, Native.Unsigned(width, nameof(width)), Native.Unsigned(height, nameof(height))));

        /// <summary>Chooses the level of a world that is generated next, or with an empty id the whole world.</summary>
        public void SetLevel(string id) => Native.Check(Native.levelloom_project_set_level(handle, Native.Encode(id, nameof(id))));

        /// <summary>The levels and the links that a world has for a seed, as JSON.</summary>
        public string PlanJson(ulong seed)
        {
            Native.Check(Native.levelloom_plan(handle, seed, out var made));
            return Encoding.UTF8.GetString(Native.TakeFiles(made)[0].Bytes);
        }

        /// <summary>Generates a level. The depth counts from 1, and is the project's unless given.</summary>
        public Level Generate(ulong seed, int? depth = null)
        {
            var floor = Native.Unsigned(depth ?? Depth, nameof(depth));
            Native.Check(Native.levelloom_generate(handle, seed, floor, out var made));
            return new Level(made);
        }

        /// <summary>Frees its memory now. Its levels can still be used.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>The side on which a ramp is high.</summary>
    public enum Slope
    {
        /// <summary>It rises to the left.</summary>
        Left = -1,
        /// <summary>It is no ramp.</summary>
        None = 0,
        /// <summary>It rises to the right.</summary>
        Right = 1,
    }

    /// <summary>A kind of ground or wall.</summary>
    public sealed class Tile
    {
        internal Tile(Native.Tile fields, Native.TileRules rules)
        {
            Name = Native.Decode(fields.Name);
            Glyph = char.ConvertFromUtf32(fields.Glyph);
            IsWalkable = fields.IsWalkable != 0;
            IsOpaque = fields.IsOpaque != 0;
            var needs = Native.Decode(rules.Needs);
            Needs = needs.Length > 0 ? needs : null;
            Spring = rules.Spring;
            Slope = (Slope)rules.Slope;
            IsDeadly = rules.IsDeadly != 0;
            IsClimbable = rules.IsClimbable != 0;
            IsPlatform = rules.IsPlatform != 0;
            IsLiquid = rules.IsLiquid != 0;
        }

        /// <summary>Its name, such as <c>wall</c>.</summary>
        public string Name { get; }
        /// <summary>The character that stands for it in text.</summary>
        public string Glyph { get; }
        /// <summary>Whether a player can be on it.</summary>
        public bool IsWalkable { get; }
        /// <summary>Whether it blocks sight.</summary>
        public bool IsOpaque { get; }
        /// <summary>The item without which it stops or kills a player, or null.</summary>
        public string Needs { get; }
        /// <summary>Whether it kills a player who lacks the item that it needs.</summary>
        public bool IsDeadly { get; }
        /// <summary>Whether the player of a side view can hold on to it.</summary>
        public bool IsClimbable { get; }
        /// <summary>Whether it holds feet that come from above, and stops nothing else.</summary>
        public bool IsPlatform { get; }
        /// <summary>Whether the player of a side view swims in it, or else drowns.</summary>
        public bool IsLiquid { get; }
        /// <summary>The side on which it is high, if it is a ramp.</summary>
        public Slope Slope { get; }
        /// <summary>How many cells high it throws whoever lands on it, or 0.</summary>
        public float Spring { get; }
    }

    /// <summary>Something that stands on a cell.</summary>
    public sealed class Entity
    {
        internal Entity(Native.Entity fields)
        {
            Kind = Native.Decode(fields.Kind);
            Name = Native.Decode(fields.Name);
            X = fields.X;
            Y = fields.Y;
        }

        /// <summary>As level JSON names it, such as <c>start</c> or <c>enemy</c>.</summary>
        public string Kind { get; }
        /// <summary>Which enemy, item or key it is.</summary>
        public string Name { get; }
        /// <summary>Its column, from the left.</summary>
        public int X { get; }
        /// <summary>Its row, from the top.</summary>
        public int Y { get; }
    }

    /// <summary>What nearly every game reads of a level. <see cref="ToJson"/> has the rest.</summary>
    public sealed class Level : IDisposable
    {
        readonly Native.LevelHandle handle;
        readonly byte[] cells;

        internal Level(Native.LevelHandle made)
        {
            handle = made;
            var fields = Marshal.PtrToStructure<Native.Level>(made.DangerousGetHandle());
            Width = fields.Width;
            Height = fields.Height;
            cells = Native.Copy(fields.Cells, Width * Height);
            var rules = Native.Read(fields.TileRules, fields.TileCount, (Native.TileRules it) => it);
            var next = 0;
            Tiles = Native.Read(fields.Tiles, fields.TileCount, (Native.Tile it) => new Tile(it, rules[next++]));
            Entities = Native.Read(fields.Entities, fields.EntityCount, (Native.Entity it) => new Entity(it));
            Warnings = Native.Decode(fields.Warnings).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
            GC.KeepAlive(made);
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }
        /// <summary>The number of rows.</summary>
        public int Height { get; }
        /// <summary>Its kinds of tile. The first is wall, and the second floor.</summary>
        public IReadOnlyList<Tile> Tiles { get; }
        /// <summary>Everything that stands in it, by id.</summary>
        public IReadOnlyList<Entity> Entities { get; }
        /// <summary>What its passes could not do, and why it is not solvable if it is not.</summary>
        public IReadOnlyList<string> Warnings { get; }

        /// <summary>The tile of a cell, or null beyond the edge.</summary>
        public Tile TileAt(int x, int y) =>
            x < 0 || x >= Width || y < 0 || y >= Height ? null : Tiles[cells[y * Width + x]];

        /// <summary>All that is known of it, as level JSON.</summary>
        public string ToJson() => Encoding.UTF8.GetString(Export("level.json")[0].Bytes);

        /// <summary>Exports to memory, in the format of the name's extension. The first file has that
        /// name, and any others are images that were built in or drawn for it; your own are named by their
        /// paths. <c>level.tmj</c> has the autotiled layers.</summary>
        public IReadOnlyList<NamedBytes> Export(string name)
        {
            Native.Check(Native.levelloom_level_export(handle, Native.Encode(name, nameof(name)), out var made));
            return Native.TakeFiles(made);
        }

        /// <summary>Frees its memory now. It can then be read, but not exported.</summary>
        public void Dispose() => handle.Dispose();
    }

    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "levelloom";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        // It refuses half a surrogate pair, where the usual encoding puts in another character.
        static readonly Encoding StrictUtf8 = new UTF8Encoding(false, true);

        // The library fills these in, which the compiler cannot see.
#pragma warning disable 649
        internal struct Error { public int Kind; public IntPtr Message; }
        internal struct File { public IntPtr Name, Bytes, Length; }
        internal struct Project { public ulong Seed; public int Depth, Floors; }
        internal struct Tile { public IntPtr Name; public int Glyph; public byte IsWalkable, IsOpaque; }
        internal struct TileRules
        {
            public IntPtr Needs;
            public float Spring;
            public int Slope;
            public byte IsDeadly, IsClimbable, IsPlatform, IsLiquid;
        }
        internal struct Entity { public IntPtr Kind, Name; public int X, Y; }
        internal struct Export { public IntPtr Files, Count; }
        internal struct Level
        {
            public IntPtr Warnings;
            public int Width, Height;
            public IntPtr Cells, Tiles, TileCount, Entities, EntityCount, TileRules;
        }
#pragma warning restore 649

        /// <summary>Copies the files of an export, and frees it.</summary>
        internal static IReadOnlyList<NamedBytes> TakeFiles(IntPtr made)
        {
            try
            {
                var export = Marshal.PtrToStructure<Export>(made);
                return Read(export.Files, export.Count, (File it) =>
                    new NamedBytes(Decode(it.Name), Copy(it.Bytes, checked((int)(long)it.Length))));
            }
            finally
            {
                levelloom_export_free(made);
            }
        }

        internal sealed class ProjectHandle : SafeHandle
        {
            public ProjectHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;
            protected override bool ReleaseHandle() { levelloom_project_free(handle); return true; }
        }

        internal sealed class LevelHandle : SafeHandle
        {
            public LevelHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;
            protected override bool ReleaseHandle() { levelloom_level_free(handle); return true; }
        }

        internal static void Check(IntPtr error)
        {
            if (error == IntPtr.Zero) return;
            var fields = Marshal.PtrToStructure<Error>(error);
            var message = Decode(fields.Message);
            levelloom_error_free(error);
            throw new LevelloomException((ErrorKind)fields.Kind, message);
        }

        internal static uint Unsigned(int number, string name) =>
            number >= 0 ? (uint)number : throw new ArgumentOutOfRangeException(name, "It is negative.");

        internal static byte[] Encode(string text, string name)
        {
            if (text == null) throw new ArgumentNullException(name);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("It holds a NUL.", name);
            return StrictUtf8.GetBytes(text + "\0");
        }

        // Unity's older profiles lack Marshal.PtrToStringUTF8.
        internal static string Decode(IntPtr text)
        {
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            return StrictUtf8.GetString(Copy(text, length));
        }

        internal static byte[] Copy(IntPtr source, int length)
        {
            var bytes = new byte[length];
            Marshal.Copy(source, bytes, 0, length);
            return bytes;
        }

        internal static TResult[] Read<T, TResult>(IntPtr first, IntPtr count, Func<T, TResult> convert)
        {
            var items = new TResult[(int)count];
            for (var index = 0; index < items.Length; index++)
                items[index] = convert(Marshal.PtrToStructure<T>(first + index * Marshal.SizeOf<T>()));
            return items;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_project_open(byte[] path, out ProjectHandle project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_project_load(File[] files, IntPtr count, out ProjectHandle project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_project_sample(byte[] name, out ProjectHandle project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_project_set(ProjectHandle project, byte[] name, byte[] value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_project_set_variable(ProjectHandle project, byte[] name, byte[] value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_project_set_size(ProjectHandle project, uint width, uint height);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_project_set_level(ProjectHandle project, byte[] id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_plan(ProjectHandle project, ulong seed, out IntPtr plan);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_generate(ProjectHandle project, ulong seed, uint depth, out LevelHandle level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr levelloom_level_export(LevelHandle level, byte[] name, out IntPtr files);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void levelloom_export_free(IntPtr files);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern void levelloom_error_free(IntPtr error);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern void levelloom_project_free(IntPtr project);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern void levelloom_level_free(IntPtr level);
    }
}
