using System;
using System.Collections.Generic;

namespace Muster
{
    // Each order returns a tag, which a Refused event will carry, or zero if it was not sent.
    public sealed unsafe partial class Client
    {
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

        public uint Build(int type, float x, float y) =>
            Give(new Order { Kind = OrderKind.Build, Type = type, X = x, Y = y });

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
            fixed (byte* team = Text.Encode(order.Team), against = Text.Encode(order.Against),
                route = Text.Encode(order.Route), name = Text.Encode(order.Name),
                targetName = Text.Encode(order.TargetName))
            {
                var raw = new Native.Order
                {
                    Size = (uint)sizeof(Native.Order), Kind = (uint)order.Kind,
                    Units = first, UnitCount = (uint)count, Queue = order.Queue ? 1u : 0u,
                    X = order.X, Y = order.Y, Target = order.Target, Value = order.Value,
                    Type = (uint)order.Type, Seat = (uint)order.Seat,
                    Width = order.Width, Height = order.Height, Team = team, Against = against,
                    Route = route, Name = name, TargetName = targetName,
                };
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
