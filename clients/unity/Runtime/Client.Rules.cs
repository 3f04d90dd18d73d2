using System.Collections.Generic;

namespace Muster
{
    // The scenario's vars, statuses and abilities.
    public sealed unsafe partial class Client
    {
        private readonly List<Var> vars = new List<Var>();
        private readonly List<Effect> effects = new List<Effect>();
        private readonly List<Ability> abilities = new List<Ability>();

        public IReadOnlyList<Var> Vars => vars;
        /// <summary>The scenario's statuses. Status is the connection's.</summary>
        public IReadOnlyList<Effect> Effects => effects;
        public IReadOnlyList<Ability> Abilities => abilities;

        // Each of these gives an index, or -1.
        public int FindVar(string name) => vars.FindIndex(one => one.Name == name);
        public int FindEffect(string name) => effects.FindIndex(one => one.Name == name);
        public int FindAbility(string name) => abilities.FindIndex(one => one.Name == name);

        /// <summary>A unit's vars, statuses and cooldowns. False if it is not known.</summary>
        public bool ReadDetails(uint id, Details into)
        {
            var raw = Native.Details.Empty;
            bool found = Native.muster_details(handle, id, &raw) != 0;
            into.Read(raw);
            return found;
        }

        /// <summary>The vars of the match, a team and a seat, and the team's statuses.</summary>
        public bool ReadTeamDetails(int team, int seat, Details into)
        {
            var raw = Native.Details.Empty;
            bool found = Native.muster_team_details(handle, (uint)team, (uint)seat, &raw) != 0;
            into.Read(raw);
            return found;
        }

        public bool CanCast(uint id, int ability) =>
            Native.muster_can_cast(handle, id, (uint)ability) != 0;

        public bool CanAfford(int type) => Native.muster_can_afford(handle, (uint)type) != 0;

        /// <summary>What a type yields, gathers, builds, provides and uses.</summary>
        public bool ReadEconomy(int type, Economy into)
        {
            var raw = Native.Economy.Empty;
            bool found = Native.muster_economy(handle, (uint)type, &raw) != 0;
            into.Read(raw);
            return found;
        }

        /// <summary>Whether something keeps this player from making a type, and what.</summary>
        public bool ReadLack(int type, Lack into)
        {
            var raw = Native.Lack.Empty;
            bool lacks = Native.muster_lack(handle, (uint)type, &raw) != 0;
            into.Read(raw);
            return lacks;
        }

        /// <summary>Gather or Repair if a worker has work there; otherwise Move.</summary>
        public OrderKind GetWorkOrder(uint worker, uint target = 0, float x = 0, float y = 0) =>
            (OrderKind)Native.muster_work_order(handle, worker, target, x, y);

        /// <summary>At the point or the target, whichever the ability takes.</summary>
        public uint Cast(IReadOnlyList<uint> ids, int ability, float x = 0, float y = 0,
            uint target = 0, bool queue = false) =>
            Give(new Order
            {
                Kind = OrderKind.Cast, Index = (uint)ability, X = x, Y = y, Target = target,
                Queue = queue,
            }, ids);

        private void ReadRules(Native.Match match)
        {
            Lists.Resize(vars, match.VarCount);
            var variable = Native.Var.Empty;
            for (int i = 0; Native.muster_var(handle, (uint)i, &variable) != 0; i++)
                vars[i].Read(variable);
            Lists.Resize(effects, match.EffectCount);
            var effect = Native.Effect.Empty;
            for (int i = 0; Native.muster_effect(handle, (uint)i, &effect) != 0; i++)
                effects[i].Read(effect);
            Lists.Resize(abilities, match.AbilityCount);
            var ability = Native.Ability.Empty;
            for (int i = 0; Native.muster_ability(handle, (uint)i, &ability) != 0; i++)
                abilities[i].Read(ability);
        }
    }
}
