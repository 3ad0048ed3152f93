// Checks the C# interface, and runs the cases of cases.py.

using System;
using System.IO;
using System.Text;
using Levelloom;

static class Driver
{
    static void Expect<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T) { return; }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    static void CheckInterface()
    {
        var text = "(seed: 18446744073709551615, passes: [(id: \"map\", pass: Import(file: \"é.txt\"))])";
        var project = Project.Load(
            new NamedBytes("my.ron", Encoding.UTF8.GetBytes(text)),
            new NamedBytes("é.txt", Encoding.UTF8.GetBytes("@#.>")));
        Expect<ArgumentNullException>(() => Project.Open(null));
        Expect<ArgumentNullException>(() => Project.Load((byte[])null));
        Expect<ArgumentException>(() => Project.Sample("crypt\0"));
        Expect<EncoderFallbackException>(() => Project.Sample("\ud800"));
        Expect<ArgumentOutOfRangeException>(() => project.Generate(1, -1));
        Expect<LevelloomException>(() => project.Set("map.fle", "1"));
        using (var descent = Project.Sample("descent"))
        {
            descent.SetVariable("danger", 2.5);
            Expect<LevelloomException>(() => descent.SetVariable("dnager", true));
        }
        project.SetSize(4, 1);
        var level = project.Generate(project.Seed);
        project.Dispose();
        Expect<ObjectDisposedException>(() => project.Generate(1));
        var exit = level.Entities[1];
        var found = $"{project.Seed} {level.TileAt(1, 0).Glyph} {level.TileAt(1, 0).IsOpaque} "
            + $"{level.TileAt(2, 0).IsWalkable} {level.TileAt(4, 0) == null} {exit.Kind} {exit.X} "
            + $"{level.Warnings[0].Substring(0, 12)} {level.Export("a.tmj")[1].Name}";
        if (found != "18446744073709551615 # True True True exit 3 not solvable a.tmj.png")
            throw new InvalidOperationException(found);
    }

    static void CheckTileRules()
    {
        var text = "(size: (1, 1), passes: [(pass: Fill)], tiles: [(name: \"ramp\", glyph: 'r', slope: Left),"
            + "(name: \"pad\", glyph: 'p', spring: 4.0, deadly: true), (name: \"plank\", glyph: '-', platform: true)])";
        var tiles = Project.Load(Encoding.UTF8.GetBytes(text)).Generate(1).Tiles;
        var found = $"{tiles[2].Slope} {tiles[3].Spring} {tiles[3].IsDeadly} {tiles[4].IsPlatform} "
            + $"{tiles[4].IsLiquid} {tiles[4].Needs == null}";
        if (found != "Left 4 True True False True")
            throw new InvalidOperationException(found);
    }

    static void WriteALevelOfAWorld()
    {
        using (var project = Project.Sample("tower"))
        {
            if (!project.PlanJson(5).Contains("\"start\":\"hall\""))
                throw new InvalidOperationException(project.PlanJson(5));
            project.SetLevel("gallery");
            using (var level = project.Generate(5))
                File.WriteAllText("csharp/gallery", level.ToJson());
        }
    }

    static string Run(string name, ulong seed, int depth)
    {
        try
        {
            var file = name.Contains(".") ? new NamedBytes(name, File.ReadAllBytes(name)) : null;
            using (var project = file == null ? Project.Sample(name) : Project.Load(file))
            using (var level = project.Generate(seed, depth))
                return level.ToJson();
        }
        catch (LevelloomException error)
        {
            return $"{error.Kind.ToString().ToLowerInvariant()}: {error.Message}";
        }
    }

    static void Main()
    {
        CheckInterface();
        CheckTileRules();
        WriteALevelOfAWorld();
        var cases = File.ReadAllLines("cases.txt");
        for (var index = 0; index < cases.Length; index++)
        {
            var words = cases[index].Split(' ');
            File.WriteAllText($"csharp/{index}", Run(words[0], ulong.Parse(words[1]), int.Parse(words[2])));
        }
    }
}
