// What the managed copies of the library's structs have beyond their fields in Generated.cs.
// Distances are cells, x to the right and y down.

using System.Collections.Generic;
using System.Text;

namespace Muster
{
    public struct Point
    {
        public float X, Y;
    }

    public partial struct Unit
    {
        public bool IsDead => (Flags & UnitFlags.Dead) != 0;
        public bool IsMine => (Flags & UnitFlags.Mine) != 0;
        public bool IsSite => (Flags & UnitFlags.Site) != 0;
    }

    /// <summary>muster.h says what Unit, Other and Amount mean for each kind.</summary>
    public partial struct MatchEvent
    {
        public string Text => Encoding.UTF8.GetString(Data);
        /// <summary>Of a Refused event: what the order's method returned.</summary>
        public uint Tag => Other;
        public Refusal Refusal => (Refusal)Amount;
    }

    public partial class MatchInfo
    {
        /// <summary>The whole map is here.</summary>
        public bool IsLoaded => (Flags & MatchFlags.Loaded) != 0;
        public bool HasWon(int team) => (uint)team < 32 && (Winners >> team & 1) != 0;
    }

    public partial class Team
    {
        public bool IsFriend(int team) => (uint)team < 32 && (Friends >> team & 1) != 0;
    }

    public partial class UnitType
    {
        public IReadOnlyList<string> States { get; internal set; }
    }

    /// <summary>Make one, and have Client.ReadTraining fill it.</summary>
    public partial class Training
    {
        public Point? Rally => HasRally ? new Point { X = RallyX, Y = RallyY } : (Point?)null;
    }

    /// <summary>Make one, and have Client.ReadDetails or ReadTeamDetails fill it.</summary>
    public partial class Details
    {
        /// <summary>Null if it has no such var, or fog hides it.</summary>
        public int? GetVar(int index) => Find(Vars, index);
        public int GetStacks(int effect) => Find(Effects, effect) ?? 0;
        /// <summary>The tick at which the ability is ready, or null.</summary>
        public int? GetReadyTick(int ability) => Find(Cooldowns, ability);

        private static int? Find(IReadOnlyList<Value> values, int index)
        {
            for (int i = 0; i < values.Count; i++)
                if (values[i].Index == index)
                    return values[i].Amount;
            return null;
        }
    }

    /// <summary>Make one, and have Client.ReadInspection fill it.</summary>
    public partial class Inspection
    {
        /// <summary>What the leash is tied to.</summary>
        public Point Post => new Point { X = PostX, Y = PostY };
    }
}
