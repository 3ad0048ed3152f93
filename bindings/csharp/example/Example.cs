// Prints a level.
// usage: Example [BUNDLE [SEED]]

using System;
using Levelloom;

static class Example
{
    static int Main(string[] arguments)
    {
        try
        {
            using (var project = arguments.Length > 0 ? Project.Open(arguments[0]) : Project.Sample("crypt"))
            using (var level = project.Generate(arguments.Length > 1 ? ulong.Parse(arguments[1]) : project.Seed))
            {
                for (var y = 0; y < level.Height; y++)
                {
                    for (var x = 0; x < level.Width; x++) Console.Write(level.TileAt(x, y).IsWalkable ? '.' : '#');
                    Console.WriteLine();
                }
                foreach (var entity in level.Entities)
                    Console.WriteLine($"{entity.Kind} {entity.Name} at {entity.X}, {entity.Y}");
            }
            return 0;
        }
        catch (LevelloomException error)
        {
            Console.Error.WriteLine($"error: {error.Message}");
            return 1;
        }
    }
}
