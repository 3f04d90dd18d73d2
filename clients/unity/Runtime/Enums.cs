// The enumerations of muster.h, which says what each value means. Later servers may add values.

using System;

namespace Muster
{
    public enum Role : uint
    {
        Player,
        Spectator,
        Director,
    }

    [Flags]
    public enum OptionFlags : uint
    {
        ManualReady = 1,
        NoRejoin = 2,
        Raw = 4,
    }

    public enum State : uint
    {
        Connecting,
        Joined,
        Rejoining,
        Closed,
    }

    public enum Phase : uint
    {
        Waiting,
        Running,
        Paused,
        Over,
    }

    [Flags]
    public enum MatchFlags : uint
    {
        Fog = 1,
        Debug = 2,
        Loaded = 4,
    }

    [Flags]
    public enum TypeFlags : uint
    {
        Steered = 1,
        Armed = 2,
    }

    public enum CellKind : byte
    {
        Floor,
        Wall,
        Void,
        Obstacle,
        Building,
    }

    public enum Fog : byte
    {
        Unexplored,
        Explored,
        InSight,
    }

    [Flags]
    public enum UnitFlags : ushort
    {
        Dead = 1,
        Mine = 2,
        Coarse = 4,
        Predicted = 8,
    }

    public enum Stance : byte
    {
        Aggressive,
        Defensive,
        HoldGround,
        HoldFire,
    }

    public enum EventKind : uint
    {
        Spawn,
        Swing,
        Shot,
        Cancel,
        Miss,
        Hit,
        Heal,
        Death,
        Goal,
        Remove,
        Cell,
        Gold,
        Lives,
        Wave,
        Result,
        Refused,
        Defeat,
        Message = 255,
    }

    public enum OrderKind : uint
    {
        Move,
        AttackMove,
        Patrol,
        Attack,
        AttackCell,
        Follow,
        Hold,
        Stop,
        Stance,
        Steer,
        Build,
        Sell,
        Train,
        Rally,
        Cancel,
        Spawn,
        Damage,
        Heal,
        Gold,
        SetCell,
        End,
    }

    public enum Refusal : uint
    {
        Accepted,
        Invalid,
        Forbidden,
        NoUnits,
        NoTarget,
        Unable,
        QueueFull,
        NoGold,
        Blocked,
        OnRoute,
        SealsWay,
        UnitLimit,
        MatchOver,
        Unseen,
        Juggling,
        Malformed = 48,
        TooFast,
        TooLarge,
        NotStarted,
        NoSuchName,
        NoListener,
    }

    [Flags]
    public enum ReplayFlags : uint
    {
        Paused = 1,
        AtEnd = 2,
        Cut = 4,
    }

    public static class Limits
    {
        public const int NoTeam = 255;
        public const int MaxOrderUnits = 100000;
        public const int MaxMessage = 1024;
    }
}
