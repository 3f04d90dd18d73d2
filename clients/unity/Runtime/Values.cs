// The plain values that go to and from a client. Distances are cells, x to the right and y down.

using System.Runtime.InteropServices;
using System.Text;

namespace Muster
{
    /// <summary>Null or zero asks for the default.</summary>
    public struct Options
    {
        /// <summary>HOST or HOST:PORT. The default is 127.0.0.1:7777.</summary>
        public string Address;
        public string Match, Team, Name, Password, Token;
        public Role Role;
        public OptionFlags Flags;
        public uint ConnectTimeoutMs;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Unit
    {
        /// <summary>Never zero, and never reused within a match.</summary>
        public uint Id;
        public float X, Y;
        /// <summary>Radians from +x toward +y.</summary>
        public float Facing;
        public int Hp;
        /// <summary>The tick of the newest values received for it.</summary>
        public uint AsOf;
        public ushort Type;
        public byte Team;
        /// <summary>A seat, or zero for the whole team.</summary>
        public byte Owner;
        /// <summary>An index into its type's States.</summary>
        public byte State;
        public Stance Stance;
        public UnitFlags Flags;

        public bool IsDead => (Flags & UnitFlags.Dead) != 0;
        public bool IsMine => (Flags & UnitFlags.Mine) != 0;
    }

    /// <summary>muster.h says what Unit, Other and Amount mean for each kind.</summary>
    public struct MatchEvent
    {
        public EventKind Kind;
        public uint Tick, Unit, Other;
        public int Amount, Team, Seat;
        /// <summary>Negative if the place is not known.</summary>
        public float X, Y;
        /// <summary>A message's bytes, or the text of a refusal. Otherwise empty.</summary>
        public byte[] Data;

        public string Text => Encoding.UTF8.GetString(Data);

        /// <summary>Of a Refused event: what the order's method returned.</summary>
        public uint Tag => Other;
        public Refusal Refusal => (Refusal)Amount;
    }

    /// <summary>muster.h says which fields each kind uses.</summary>
    public struct Order
    {
        public OrderKind Kind;
        /// <summary>After the units' other orders instead of in their place.</summary>
        public bool Queue;
        public float X, Y;
        public uint Target;
        public int Value, Type;

        // For directors. Names are those of the scenario.
        public int Seat;
        public float Width, Height;
        public string Team, Against, Route, Name, TargetName;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct QueuedOrder
    {
        public OrderKind Kind;
        public uint Target;
        public float X, Y;
    }

    public struct Point
    {
        public float X, Y;
    }

    /// <summary>The square of cells that a building would cover, from its top left.</summary>
    public struct Site
    {
        public int X, Y, Side;
        public Refusal Refusal;
    }

    public struct Replay
    {
        public ReplayFlags Flags;
        public uint FirstTick, LastTick;
        public double Tick, Speed;
    }
}
