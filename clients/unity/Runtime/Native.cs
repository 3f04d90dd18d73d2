// The structs and functions of muster.h and muster_replay.h, field for field.

using System;
using System.Runtime.InteropServices;

// The library fills the structs.
#pragma warning disable 649

namespace Muster
{
    internal static unsafe class Native
    {
        private const string Library = "muster";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        internal struct Options
        {
            public uint Size, Flags;
            public byte* Address, Match, Team, Name, Password, Token;
            public uint Role, ConnectTimeoutMs;
        }

        internal struct Status
        {
            public uint Size, State;
            public byte* ReasonName, ReasonText;
            public ulong BytesSent, BytesReceived;
            public uint RoundTripMs, DelayMs;
        }

        internal struct Match
        {
            public uint Size, Flags;
            public byte* Name;
            public double ShownTick;
            public uint Tick, TickRate, Phase, Role, Team, Seat, Width, Height;
            public uint TeamCount, TypeCount, RouteCount, PlayerCount, PlayersNeeded;
            public uint Wave, WaveCount, TimeLimit, Definitions, MapRevision, Winners;
            public uint ResultTick;
            public byte* Ending, Description;
        }

        internal struct Team
        {
            public uint Size, Seats;
            public byte* Name;
            public uint* Builds;
            public uint BuildCount, Friends;
            public int Gold, Lives;
            public uint Defeated;
        }

        internal struct Type
        {
            public uint Size, Flags;
            public byte* Name, User;
            public uint* Trains;
            public uint TrainCount;
            public int Hp;
            public float Radius, Speed, Sight, Range, Splash;
            public int Cost, Refund;
            public uint Footprint, TrainTime, StateCount;
        }

        internal struct Route
        {
            public uint Size, IsLane;
            public byte* Name;
            public float* Points;
            public uint PointCount;
        }

        internal struct Player
        {
            public uint Size, Team, Seat, Connected, Ready;
            public byte* Name;
        }

        internal struct Site
        {
            public uint Size;
            public int X, Y;
            public uint Side, Refusal;
        }

        internal struct Training
        {
            public uint Size, Count;
            public uint* Queue;
            public uint Started, HasRally;
            public float RallyX, RallyY;
        }

        internal struct Event
        {
            public uint Size, Kind, Tick, Unit, Other;
            public int Amount;
            public uint Team, Seat;
            public float X, Y;
            public byte* Data;
            public uint DataSize;
        }

        internal struct Order
        {
            public uint Size, Kind;
            public uint* Units;
            public uint UnitCount, Queue;
            public float X, Y;
            public uint Target;
            public int Value;
            public uint Type, Seat;
            public float Width, Height;
            public byte* Team, Against, Route, Name, TargetName;
        }

        internal struct Inspection
        {
            public uint Size, Unit, Tick, Target;
            public byte* Name, State, Transition;
            public QueuedOrder* Orders;
            public float* Route;
            public uint OrderCount, RouteCount, Since;
            public float Sight, LoseSight, Range, Reach, Leash, PostX, PostY;
        }

        internal struct Replay
        {
            public uint Size, Flags, FirstTick, LastTick;
            public double Tick, Speed;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* muster_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ClientHandle muster_connect(Options* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_close(IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_update(ClientHandle client, double now);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern double muster_now();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_wait(ClientHandle client, uint timeoutMs);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_status(ClientHandle client, Status* status);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_match(ClientHandle client, Match* match);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_team(ClientHandle client, uint index, Team* team);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_type(ClientHandle client, uint index, Type* type);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* muster_state_name(ClientHandle client, uint type, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_route(ClientHandle client, uint index, Route* route);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_player(ClientHandle client, uint index, Player* player);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_set_ready(ClientHandle client, int ready);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* muster_cells(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* muster_obstacle_name(ClientHandle client, uint obstacleType);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* muster_fog(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_can_build(ClientHandle client, uint type, float x,
            float y, Site* site);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_set_view(ClientHandle client, float x, float y,
            float width, float height);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern uint muster_units(ClientHandle client, Unit* units, uint capacity,
            uint unitSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_unit(ClientHandle client, uint id, Unit* unit,
            uint unitSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_training(ClientHandle client, uint id,
            Training* training);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_next_event(ClientHandle client, Event* @event);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* muster_event_name(uint kind);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern uint muster_order(ClientHandle client, Order* order);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_steer(ClientHandle client, uint id, float x, float y,
            int attack);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern uint muster_send(ClientHandle client, uint team, uint seat,
            int topic, void* data, uint dataSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_inspect(ClientHandle client, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_inspection(ClientHandle client, Inspection* inspection);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ClientHandle muster_replay_open(byte* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int muster_replay(ClientHandle client, Replay* replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_replay_pause(ClientHandle client, int paused);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_replay_set_speed(ClientHandle client, double speed);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void muster_replay_seek(ClientHandle client, double tick);
    }

    internal sealed class ClientHandle : SafeHandle
    {
        public ClientHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.muster_close(handle);
            return true;
        }
    }
}
