// Managed copies of the library's structs. The client refills them in place, so that reading them
// every frame allocates nothing and no pointer outlives its update.

using System.Collections.Generic;

namespace Muster
{
    public sealed unsafe class Status
    {
        private readonly Text reasonName = new Text(), reasonText = new Text();
        private Native.Status raw;

        public State State => (State)raw.State;
        /// <summary>When rejoining or closed, a word such as "match_full".</summary>
        public string ReasonName => reasonName.Value;
        /// <summary>The same for a person.</summary>
        public string ReasonText => reasonText.Value;
        public ulong BytesSent => raw.BytesSent;
        public ulong BytesReceived => raw.BytesReceived;
        public uint RoundTripMs => raw.RoundTripMs;
        public uint DelayMs => raw.DelayMs;

        internal void Read(ClientHandle client)
        {
            var status = new Native.Status { Size = (uint)sizeof(Native.Status) };
            Native.muster_status(client, &status);
            raw = status;
            reasonName.Read(raw.ReasonName);
            reasonText.Read(raw.ReasonText);
        }
    }

    public sealed unsafe class MatchInfo
    {
        private readonly Text name = new Text(), ending = new Text(), description = new Text();
        internal Native.Match Raw;

        public string Name => name.Value;
        public string Description => description.Value;
        public MatchFlags Flags => (MatchFlags)Raw.Flags;
        /// <summary>The whole map is here.</summary>
        public bool IsLoaded => (Flags & MatchFlags.Loaded) != 0;
        /// <summary>The moment that the units show.</summary>
        public double ShownTick => Raw.ShownTick;
        public uint Tick => Raw.Tick;
        public uint TickRate => Raw.TickRate;
        public Phase Phase => (Phase)Raw.Phase;
        public Role Role => (Role)Raw.Role;
        /// <summary>Limits.NoTeam unless this client is a player.</summary>
        public int Team => (int)Raw.Team;
        public int Seat => (int)Raw.Seat;
        public int Width => (int)Raw.Width;
        public int Height => (int)Raw.Height;
        public int PlayersNeeded => (int)Raw.PlayersNeeded;
        public int Wave => (int)Raw.Wave;
        public int WaveCount => (int)Raw.WaveCount;
        public uint TimeLimit => Raw.TimeLimit;
        /// <summary>Changes whenever the types and routes do.</summary>
        public uint Definitions => Raw.Definitions;
        /// <summary>Changes whenever a cell does.</summary>
        public uint MapRevision => Raw.MapRevision;
        /// <summary>When it is over, a word such as "time_limit".</summary>
        public string Ending => ending.Value;
        public uint ResultTick => Raw.ResultTick;

        public bool HasWon(int team) => (uint)team < 32 && (Raw.Winners >> team & 1) != 0;

        internal void Read(Native.Match match)
        {
            Raw = match;
            name.Read(match.Name);
            ending.Read(match.Ending);
            description.Read(match.Description);
        }
    }

    public sealed unsafe class Team
    {
        private readonly Text name = new Text();
        private readonly List<int> builds = new List<int>();
        private Native.Team raw;

        public string Name => name.Value;
        public int Seats => (int)raw.Seats;
        /// <summary>The types that it may build.</summary>
        public IReadOnlyList<int> Builds => builds;
        /// <summary>Null if it has none, or fog hides it.</summary>
        public int? Gold => Lists.UnlessNegative(raw.Gold);
        public int? Lives => Lists.UnlessNegative(raw.Lives);
        public bool Defeated => raw.Defeated != 0;

        public bool IsFriend(int team) => (uint)team < 32 && (raw.Friends >> team & 1) != 0;

        internal void Read(ClientHandle client, int index)
        {
            var team = new Native.Team { Size = (uint)sizeof(Native.Team) };
            Native.muster_team(client, (uint)index, &team);
            raw = team;
            name.Read(team.Name);
            Lists.Fill(builds, team.Builds, team.BuildCount);
        }
    }

    public sealed unsafe class UnitType
    {
        private readonly Native.Type raw;

        internal UnitType(ClientHandle client, int index)
        {
            var type = new Native.Type { Size = (uint)sizeof(Native.Type) };
            Native.muster_type(client, (uint)index, &type);
            raw = type;
            Name = Text.Decode(type.Name);
            User = Text.Decode(type.User);
            Trains = Lists.Fill(new List<int>(), type.Trains, type.TrainCount);
            var states = new string[type.StateCount];
            for (uint i = 0; i < states.Length; i++)
                states[i] = Text.Decode(Native.muster_state_name(client, (uint)index, i));
            States = states;
        }

        public string Name { get; }
        /// <summary>The game's own JSON, or empty.</summary>
        public string User { get; }
        public IReadOnlyList<int> Trains { get; }
        public IReadOnlyList<string> States { get; }
        public TypeFlags Flags => (TypeFlags)raw.Flags;
        public int Hp => raw.Hp;
        public float Radius => raw.Radius;
        /// <summary>Cells a second.</summary>
        public float Speed => raw.Speed;
        public float Sight => raw.Sight;
        public float Range => raw.Range;
        public float Splash => raw.Splash;
        public int Cost => raw.Cost;
        /// <summary>Null if it cannot be sold.</summary>
        public int? Refund => Lists.UnlessNegative(raw.Refund);
        /// <summary>The side of a building, or zero.</summary>
        public int Footprint => (int)raw.Footprint;
        public uint TrainTime => raw.TrainTime;
    }

    public sealed unsafe class Route
    {
        internal Route(ClientHandle client, int index)
        {
            var route = new Native.Route { Size = (uint)sizeof(Native.Route) };
            Native.muster_route(client, (uint)index, &route);
            Name = Text.Decode(route.Name);
            IsLane = route.IsLane != 0;
            Points = Lists.Fill(new List<Point>(), route.Points, route.PointCount);
        }

        public string Name { get; }
        /// <summary>Creeps follow it, and nothing may be built on it.</summary>
        public bool IsLane { get; }
        public IReadOnlyList<Point> Points { get; }
    }

    public sealed unsafe class Player
    {
        private readonly Text name = new Text();
        private Native.Player raw;

        public string Name => name.Value;
        public int Team => (int)raw.Team;
        public int Seat => (int)raw.Seat;
        public bool Connected => raw.Connected != 0;
        public bool Ready => raw.Ready != 0;

        internal void Read(ClientHandle client, int index)
        {
            var player = new Native.Player { Size = (uint)sizeof(Native.Player) };
            Native.muster_player(client, (uint)index, &player);
            raw = player;
            name.Read(player.Name);
        }
    }

    /// <summary>Make one, and have Client.ReadTraining fill it.</summary>
    public sealed unsafe class Training
    {
        private readonly List<int> queue = new List<int>();
        private Native.Training raw;

        /// <summary>Types. The first is being trained, since the tick Started.</summary>
        public IReadOnlyList<int> Queue => queue;
        public uint Started => raw.Started;
        public Point? Rally =>
            raw.HasRally != 0 ? new Point { X = raw.RallyX, Y = raw.RallyY } : (Point?)null;

        internal bool Read(ClientHandle client, uint id)
        {
            var training = new Native.Training { Size = (uint)sizeof(Native.Training) };
            bool found = Native.muster_training(client, id, &training) != 0;
            raw = training;
            Lists.Fill(queue, training.Queue, training.Count);
            return found;
        }
    }

    /// <summary>Make one, and have Client.ReadInspection fill it.</summary>
    public sealed unsafe class Inspection
    {
        private readonly Text name = new Text(), state = new Text(), transition = new Text();
        private readonly List<QueuedOrder> orders = new List<QueuedOrder>();
        private readonly List<Point> route = new List<Point>();
        private Native.Inspection raw;

        public uint Unit => raw.Unit;
        public uint Tick => raw.Tick;
        public uint Target => raw.Target;
        public string Name => name.Value;
        public string State => state.Value;
        /// <summary>What took it to its state, at the tick Since.</summary>
        public string Transition => transition.Value;
        public uint Since => raw.Since;
        public IReadOnlyList<QueuedOrder> Orders => orders;
        public IReadOnlyList<Point> Route => route;
        public float Sight => raw.Sight;
        public float LoseSight => raw.LoseSight;
        public float Range => raw.Range;
        public float Reach => raw.Reach;
        public float Leash => raw.Leash;
        /// <summary>What the leash is tied to.</summary>
        public Point Post => new Point { X = raw.PostX, Y = raw.PostY };

        internal bool Read(ClientHandle client)
        {
            var report = new Native.Inspection { Size = (uint)sizeof(Native.Inspection) };
            if (Native.muster_inspection(client, &report) == 0)
                return false;
            raw = report;
            name.Read(report.Name);
            state.Read(report.State);
            transition.Read(report.Transition);
            Lists.Fill(route, report.Route, report.RouteCount);
            orders.Clear();
            for (uint i = 0; i < report.OrderCount; i++)
                orders.Add(report.Orders[i]);
            return true;
        }
    }

    internal static unsafe class Lists
    {
        public static int? UnlessNegative(int value) => value < 0 ? (int?)null : value;

        public static List<int> Fill(List<int> list, uint* items, uint count)
        {
            list.Clear();
            for (uint i = 0; i < count; i++)
                list.Add((int)items[i]);
            return list;
        }

        public static List<Point> Fill(List<Point> list, float* pairs, uint count)
        {
            list.Clear();
            for (uint i = 0; i < count; i++)
                list.Add(new Point { X = pairs[2 * i], Y = pairs[2 * i + 1] });
            return list;
        }

        public static void Resize<T>(List<T> list, uint count) where T : new()
        {
            while (list.Count < count)
                list.Add(new T());
            list.RemoveRange((int)count, list.Count - (int)count);
        }
    }
}
