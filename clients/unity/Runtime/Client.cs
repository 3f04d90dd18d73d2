using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Muster
{
    /// <summary>
    /// A connection to a match. Call Update once a frame, then read the world and give orders.
    /// Only Wait blocks, and a failure shows in Status. One thread at a time may use it.
    /// </summary>
    public sealed unsafe partial class Client : IDisposable
    {
        private readonly ClientHandle handle;
        private readonly List<Team> teams = new List<Team>();
        private readonly List<UnitType> types = new List<UnitType>();
        private readonly List<Route> routes = new List<Route>();
        private readonly List<Player> players = new List<Player>();
        private readonly List<string> obstacles = new List<string>();
        private readonly List<string> terrains = new List<string>();
        private Unit[] units = Array.Empty<Unit>();
        private int unitCount = -1;

        private Client(ClientHandle handle)
        {
            if (handle.IsInvalid)
                throw new OutOfMemoryException();
            this.handle = handle;
            Refresh();
        }

        public static string LibraryVersion => Utf8.Decode(Native.muster_version());

        public Status Status { get; } = new Status();
        /// <summary>Null until the definitions have arrived.</summary>
        public MatchInfo Match { get; private set; }
        public IReadOnlyList<Team> Teams => teams;
        public IReadOnlyList<UnitType> Types => types;
        public IReadOnlyList<Route> Routes => routes;
        public IReadOnlyList<Player> Players => players;
        public IReadOnlyList<string> Obstacles => obstacles;
        public IReadOnlyList<string> Terrains => terrains;

        /// <summary>Every known unit at the shown time. The next Update reuses the array.</summary>
        public ArraySegment<Unit> Units
        {
            get
            {
                if (unitCount < 0 && (unitCount = FillUnits()) > units.Length)
                {
                    units = new Unit[2 * unitCount];
                    FillUnits();
                }
                return new ArraySegment<Unit>(units, 0, unitCount);
            }
        }

        public static Client Connect(Options options)
        {
            Native.CheckLibrary();
            using (var pins = new PinnedTexts())
            {
                Native.Options raw = options.ToNative(pins);
                return new Client(Native.muster_connect(&raw));
            }
        }

        /// <summary>Plays a recording, as a spectator who sees everything.</summary>
        public static Client OpenReplay(string path)
        {
            if (path == null)
                throw new ArgumentNullException(nameof(path));
            Native.CheckLibrary();
            using (var pins = new PinnedTexts())
                return new Client(Native.muster_replay_open(pins.Add(path)));
        }

        /// <summary>Gives up the seat.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>With OptionFlags.Raw, true means that a newer tick is waiting.</summary>
        public bool Update() => Update(Native.muster_now());

        /// <summary>The same on your own clock, in seconds, which must not step or pause.</summary>
        public bool Update(double now)
        {
            bool more = Native.muster_update(handle, now) != 0;
            Refresh();
            return more;
        }

        /// <summary>Sleeps until something arrives, for programs that have no frames.</summary>
        public void Wait(uint timeoutMs) => Native.muster_wait(handle, timeoutMs);

        public void SetReady(bool ready) => Native.muster_set_ready(handle, ready ? 1 : 0);

        /// <summary>Units elsewhere come about once a second. No width means everywhere.</summary>
        public void SetView(float x, float y, float width, float height) =>
            Native.muster_set_view(handle, x, y, width, height);

        /// <summary>The index of a unit type, or -1.</summary>
        public int FindType(string name)
        {
            int index = types.Count - 1;
            while (index >= 0 && types[index].Name != name)
                index--;
            return index;
        }

        public bool TryGetUnit(uint id, out Unit unit)
        {
            var found = new Unit();
            bool known = Native.muster_unit(handle, id, &found, (uint)sizeof(Unit)) != 0;
            unit = found;
            return known;
        }

        /// <summary>False if the unit has neither a queue nor a rally point.</summary>
        public bool ReadTraining(uint id, Training into)
        {
            var raw = Native.Training.Empty;
            bool found = Native.muster_training(handle, id, &raw) != 0;
            into.Read(raw);
            return found;
        }

        /// <summary>Take them all every frame.</summary>
        public bool NextEvent(out MatchEvent next)
        {
            var raw = Native.Event.Empty;
            bool found = Native.muster_next_event(handle, &raw) != 0;
            next = default(MatchEvent);
            next.Read(raw);
            return found;
        }

        /// <summary>Beyond the map it is Void.</summary>
        public CellKind CellAt(int x, int y) =>
            (CellKind)(ByteAt(Native.muster_cells(handle), x, y, (byte)CellKind.Void) & 7);

        /// <summary>The name of the obstacle in a cell, or null.</summary>
        public string ObstacleAt(int x, int y)
        {
            int type = ByteAt(Native.muster_cells(handle), x, y, 0) >> 3;
            bool named = CellAt(x, y) == CellKind.Obstacle && type < obstacles.Count;
            return named ? obstacles[type] : null;
        }

        /// <summary>An index into Terrains, where 0 is plain floor.</summary>
        public int TerrainAt(int x, int y) => ByteAt(Native.muster_terrain(handle), x, y, 0);

        /// <summary>The class that a type Moves by.</summary>
        public bool ReadMoveClass(uint index, MoveClass into)
        {
            var raw = Native.MoveClass.Empty;
            bool found = Native.muster_move_class(handle, index, &raw) != 0;
            into.Read(raw);
            return found;
        }

        /// <summary>An enemy building under fog, as last seen. False past the last.</summary>
        public bool ReadRemembered(int index, Remembered into)
        {
            var raw = Native.Remembered.Empty;
            bool found = Native.muster_remembered(handle, (uint)index, &raw) != 0;
            into.Read(raw);
            return found;
        }

        /// <summary>InSight everywhere in a match without fog.</summary>
        public Fog FogAt(int x, int y)
        {
            byte* fog = Native.muster_fog(handle);
            return fog == null ? Fog.InSight : (Fog)ByteAt(fog, x, y, (byte)Fog.Unexplored);
        }

        /// <summary>Width times Height bytes, row by row. False if there is no map yet.</summary>
        public bool CopyCells(byte[] into) => CopyGrid(Native.muster_cells(handle), into);

        /// <summary>A Fog for each cell. False in a match without fog.</summary>
        public bool CopyFog(byte[] into) => CopyGrid(Native.muster_fog(handle), into);

        /// <summary>For a preview. The site's Refusal says why not.</summary>
        public bool CanBuild(int type, float x, float y, out Site site)
        {
            var raw = Native.Site.Empty;
            bool found = Native.muster_can_build(handle, (uint)type, x, y, &raw) != 0;
            site = default(Site);
            site.Read(raw);
            return found;
        }

        /// <summary>Asks a server with debugging on for reports. Zero stops them.</summary>
        public void Inspect(uint id) => Native.muster_inspect(handle, id);

        /// <summary>False until a report has come, and once the unit is gone or hidden.</summary>
        public bool ReadInspection(Inspection into)
        {
            var raw = Native.Inspection.Empty;
            bool found = Native.muster_inspection(handle, &raw) != 0;
            if (found)
                into.Read(raw);
            return found;
        }

        public bool TryGetReplay(out Replay replay)
        {
            var raw = Native.Replay.Empty;
            bool found = Native.muster_replay(handle, &raw) != 0;
            replay = default(Replay);
            replay.Read(raw);
            return found;
        }

        public void PauseReplay(bool paused) => Native.muster_replay_pause(handle, paused ? 1 : 0);

        public void SetReplaySpeed(double speed) => Native.muster_replay_set_speed(handle, speed);

        public void SeekReplay(double tick) => Native.muster_replay_seek(handle, tick);

        private void Refresh()
        {
            unitCount = -1;
            var status = Native.Status.Empty;
            Native.muster_status(handle, &status);
            Status.Read(status);
            var match = Native.Match.Empty;
            if (Native.muster_match(handle, &match) == 0)
                return;
            if (Match == null || Match.Definitions != match.Definitions)
                ReadDefinitions(match);
            Match = Match ?? new MatchInfo();
            Match.Read(match);

            Lists.Resize(teams, match.TeamCount);
            var team = Native.Team.Empty;
            for (int i = 0; Native.muster_team(handle, (uint)i, &team) != 0; i++)
                teams[i].Read(team);
            Lists.Resize(players, match.PlayerCount);
            var player = Native.Player.Empty;
            for (int i = 0; Native.muster_player(handle, (uint)i, &player) != 0; i++)
                players[i].Read(player);
        }

        private void ReadDefinitions(Native.Match match)
        {
            ReadRules(match);
            types.Clear();
            var type = Native.Type.Empty;
            for (uint i = 0; Native.muster_type(handle, i, &type) != 0; i++)
            {
                var states = new string[type.StateCount];
                for (uint state = 0; state < states.Length; state++)
                    states[state] = Utf8.Decode(Native.muster_state_name(handle, i, state));
                types.Add(new UnitType { States = states });
                types[(int)i].Read(type);
            }
            routes.Clear();
            var route = Native.Route.Empty;
            for (int i = 0; Native.muster_route(handle, (uint)i, &route) != 0; i++)
            {
                routes.Add(new Route());
                routes[i].Read(route);
            }
            obstacles.Clear();
            for (uint i = 0; *Native.muster_obstacle_name(handle, i) != 0; i++)
                obstacles.Add(Utf8.Decode(Native.muster_obstacle_name(handle, i)));
            terrains.Clear();
            for (uint i = 0; *Native.muster_terrain_name(handle, i) != 0; i++)
                terrains.Add(Utf8.Decode(Native.muster_terrain_name(handle, i)));
        }

        private int FillUnits()
        {
            fixed (Unit* first = units)
                return (int)Native.muster_units(handle, first, (uint)units.Length,
                    (uint)sizeof(Unit));
        }

        private byte ByteAt(byte* grid, int x, int y, byte outside)
        {
            bool inside = grid != null && Match != null
                && (uint)x < Match.Width && (uint)y < Match.Height;
            return inside ? grid[y * Match.Width + x] : outside;
        }

        private bool CopyGrid(byte* grid, byte[] into)
        {
            if (grid == null || Match == null)
                return false;
            Marshal.Copy((IntPtr)grid, into, 0, Match.Width * Match.Height);
            return true;
        }
    }
}
