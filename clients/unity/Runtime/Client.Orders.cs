using System;
using System.Collections.Generic;

namespace Muster
{
    // Each order returns a tag, which a Refused event will carry, or zero if it was not sent.
    public sealed unsafe partial class Client
    {
        private readonly PinnedTexts pins = new PinnedTexts();
        private uint[] selection = Array.Empty<uint>();

        public uint Move(IReadOnlyList<uint> ids, float x, float y, bool queue = false) =>
            Give(new Order { Kind = OrderKind.Move, X = x, Y = y, Queue = queue }, ids);

        public uint AttackMove(IReadOnlyList<uint> ids, float x, float y, bool queue = false) =>
            Give(new Order { Kind = OrderKind.AttackMove, X = x, Y = y, Queue = queue }, ids);

        public uint Attack(IReadOnlyList<uint> ids, uint target, bool queue = false) =>
            Give(new Order { Kind = OrderKind.Attack, Target = target, Queue = queue }, ids);

        public uint Stop(IReadOnlyList<uint> ids) => Give(new Order { Kind = OrderKind.Stop }, ids);

        public uint SetStance(IReadOnlyList<uint> ids, Stance stance) =>
            Give(new Order { Kind = OrderKind.Stance, Value = (int)stance }, ids);

        /// <summary>Builders are the workers, for a type that needs them.</summary>
        public uint Build(int type, float x, float y, IReadOnlyList<uint> builders = null,
            bool queue = false) =>
            Give(new Order { Kind = OrderKind.Build, Type = type, X = x, Y = y, Queue = queue },
                builders);

        /// <summary>From the target, or else from the tree or mine at a point.</summary>
        public uint Gather(IReadOnlyList<uint> ids, uint target = 0, float x = 0, float y = 0,
            bool queue = false) =>
            Give(new Order
            {
                Kind = OrderKind.Gather, Target = target, X = x, Y = y, Queue = queue,
            }, ids);

        /// <summary>Also to work on a site.</summary>
        public uint Repair(IReadOnlyList<uint> ids, uint target, bool queue = false) =>
            Give(new Order { Kind = OrderKind.Repair, Target = target, Queue = queue }, ids);

        public uint Train(IReadOnlyList<uint> ids, int type, int count = 1) =>
            Give(new Order { Kind = OrderKind.Train, Type = type, Value = count }, ids);

        /// <summary>Gives any order. All of the units get it in the same tick.</summary>
        public uint Give(Order order, IReadOnlyList<uint> ids = null)
        {
            int count = ids?.Count ?? 0;
            if (count > selection.Length)
                selection = new uint[2 * count];
            for (int i = 0; i < count; i++)
                selection[i] = ids[i];

            fixed (uint* first = selection)
            using (pins)
            {
                Native.Order raw = order.ToNative(pins);
                raw.Units = first;
                raw.UnitCount = (uint)count;
                return Native.muster_order(handle, &raw);
            }
        }

        /// <summary>Holds a hero's direction and attack button until the next call.</summary>
        public void Steer(uint id, float x, float y, bool attack = false) =>
            Native.muster_steer(handle, id, x, y, attack ? 1 : 0);

        /// <summary>
        /// A message of the game's own. A player's goes to the directors. A director's goes to a
        /// seat, a team or everyone.
        /// </summary>
        public uint Send(int topic, byte[] data, int team = Limits.NoTeam, int seat = 0)
        {
            fixed (byte* first = data)
                return Native.muster_send(handle, (uint)team, (uint)seat, topic, first,
                    (uint)(data?.Length ?? 0));
        }
    }
}
