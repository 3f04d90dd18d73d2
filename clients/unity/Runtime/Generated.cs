// Made from muster.h by ./dev generate. Do not edit.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
#pragma warning disable 649 // the library fills the structs

namespace Muster {
    public static class Limits { public const int NoTeam = 255, MaxOrderUnits = 100000,
        MaxMessage = 1024; }
    public enum Role : uint { Player = 0, Spectator = 1, Director = 2, }
    [Flags] public enum OptionFlags : uint { ManualReady = 1, NoRejoin = 2, Raw = 4, }
    public enum State : uint { Connecting = 0, Joined = 1, Rejoining = 2, Closed = 3, }
    public enum Phase : uint { Waiting = 0, Running = 1, Paused = 2, Over = 3, }
    [Flags] public enum MatchFlags : uint { Fog = 1, Debug = 2, Loaded = 4, Restartable = 8, }
    [Flags] public enum TypeFlags : uint { Steered = 1, Armed = 2, Untargetable = 4,
        Uncommandable = 8, Flying = 16, }
    public enum VarScope : uint { OfMatch = 0, OfTeam = 1, OfSeat = 2, OfUnit = 3, }
    public enum VarIndex : uint { Gold = 0, Lives = 1, }
    [Flags] public enum EffectFlags : uint { StopsMoving = 1, StopsAttacking = 2, StopsCasting = 4,
        Hides = 8, }
    [Flags] public enum AbilityFlags : uint { AtPoint = 1, AtUnit = 2, Auto = 4, OnEnemies = 8,
        OnAllies = 16, }
    public enum CellKind : byte { Floor = 0, Wall = 1, Void = 2, Obstacle = 3, Building = 4, }
    public enum Fog : byte { Unexplored = 0, Explored = 1, InSight = 2, }
    [Flags] public enum UnitFlags : ushort { Dead = 1, Mine = 2, Coarse = 4, Predicted = 8,
        Detailed = 16, Site = 32, }
    public enum Stance : byte { Aggressive = 0, Defensive = 1, HoldGround = 2, HoldFire = 3, }
    public enum EventKind : uint { Spawn = 0, Swing = 1, Shot = 2, Cancel = 3, Miss = 4, Hit = 5,
        Heal = 6, Death = 7, Goal = 8, Remove = 9, Cell = 10, Gold = 11, Lives = 12, Wave = 13,
        Result = 14, Refused = 15, Defeat = 16, Cast = 17, Apply = 18, Clear = 19, Var = 20,
        Morph = 21, Convert = 22, Teleport = 23, Signal = 24, Say = 25, Gather = 27, Deliver = 28,
        Finish = 29, Message = 255, }
    public enum OrderKind : uint { Move = 0, AttackMove = 1, Patrol = 2, Attack = 3, AttackCell = 4,
        Follow = 5, Hold = 6, Stop = 7, Stance = 8, Steer = 9, Build = 10, Sell = 11, Train = 12,
        Rally = 13, Cancel = 14, Spawn = 15, Damage = 16, Heal = 17, Gold = 18, SetCell = 19,
        End = 20, Cast = 22, Add = 23, Set = 24, Apply = 25, Clear = 26, Morph = 27, Remove = 28,
        Teleport = 29, Push = 30, Convert = 31, Signal = 32, Wave = 33, Say = 34, Gather = 36,
        Repair = 37, }
    public enum Refusal : uint { Accepted = 0, Invalid = 1, Forbidden = 2, NoUnits = 3,
        NoTarget = 4, Unable = 5, QueueFull = 6, NoGold = 7, Blocked = 8, OnRoute = 9,
        SealsWay = 10, UnitLimit = 11, MatchOver = 12, Unseen = 13, Juggling = 14, NotReady = 15,
        CannotPay = 16, NoSupply = 17, NeedsType = 18, NeedsStatus = 19, Researched = 20,
        NeedsBuilder = 21, Malformed = 48, TooFast = 49, TooLarge = 50, NotStarted = 51,
        NoSuchName = 52, NoListener = 53, }
    [Flags] public enum ReplayFlags : uint { Paused = 1, AtEnd = 2, Cut = 4, }
    public unsafe partial struct Options {
        public OptionFlags Flags;
        /// <summary>HOST[:PORT]; by default 127.0.0.1:7777</summary>
        public string Address;
        public string Match;
        public string Team;
        public string Name;
        public string Password;
        public string Token;
        public Role Role;
        public uint ConnectTimeoutMs;
        public uint RejoinTimeoutMs;
        internal Native.Options ToNative(PinnedTexts pins) => new Native.Options {
            Size = (uint)sizeof(Native.Options), Flags = Flags, Address = pins.Add(Address),
            Match = pins.Add(Match), Team = pins.Add(Team), Name = pins.Add(Name),
            Password = pins.Add(Password), Token = pins.Add(Token), Role = Role,
            ConnectTimeoutMs = ConnectTimeoutMs, RejoinTimeoutMs = RejoinTimeoutMs, };
    }
    public sealed unsafe partial class Status {
        public State State { get; private set; }
        /// <summary>when rejoining or closed, a word such as "match_full"; else ""</summary>
        public string ReasonName { get; private set; } = "";
        /// <summary>the same for a person</summary>
        public string ReasonText { get; private set; } = "";
        public ulong BytesSent { get; private set; }
        public ulong BytesReceived { get; private set; }
        public uint RoundTripMs { get; private set; }
        /// <summary>how far the shown time is behind the newest snapshot</summary>
        public uint DelayMs { get; private set; }
        private CachedText cachedReasonName, cachedReasonText;
        internal void Read(Native.Status raw) { State = raw.State;
            ReasonName = cachedReasonName.Read(raw.ReasonName);
            ReasonText = cachedReasonText.Read(raw.ReasonText); BytesSent = raw.BytesSent;
            BytesReceived = raw.BytesReceived; RoundTripMs = raw.RoundTripMs; DelayMs = raw.DelayMs;
            }
    }
    public sealed unsafe partial class MatchInfo {
        public MatchFlags Flags { get; private set; }
        public string Name { get; private set; } = "";
        /// <summary>the moment that muster_units shows</summary>
        public double ShownTick { get; private set; }
        /// <summary>the newest received</summary>
        public uint Tick { get; private set; }
        public uint TickRate { get; private set; }
        public Phase Phase { get; private set; }
        public Role Role { get; private set; }
        public int Team { get; private set; }
        public int Seat { get; private set; }
        public int Width { get; private set; }
        public int Height { get; private set; }
        public uint TeamCount { get; private set; }
        public uint TypeCount { get; private set; }
        public uint RouteCount { get; private set; }
        public uint PlayerCount { get; private set; }
        /// <summary>more, before it starts</summary>
        public int PlayersNeeded { get; private set; }
        public int Wave { get; private set; }
        public int WaveCount { get; private set; }
        /// <summary>the tick at which it ends, or zero</summary>
        public uint TimeLimit { get; private set; }
        /// <summary>changes whenever teams, types and routes must be read again</summary>
        public uint Definitions { get; private set; }
        /// <summary>changes whenever a cell does</summary>
        public uint MapRevision { get; private set; }
        /// <summary>when it is over, one bit for each team; none in a draw</summary>
        public uint Winners { get; private set; }
        public uint ResultTick { get; private set; }
        /// <summary>when it is over, a word such as "time_limit"; else ""</summary>
        public string Ending { get; private set; } = "";
        /// <summary>the scenario's, for players; "" if none</summary>
        public string Description { get; private set; } = "";
        /// <summary>how many have begun to arrive on this connection</summary>
        public uint Snapshots { get; private set; }
        public uint SnapshotInterval { get; private set; }
        /// <summary>the latest text that the scenario showed to this client, or ""</summary>
        public string Said { get; private set; } = "";
        public uint SaidTick { get; private set; }
        public uint VarCount { get; private set; }
        public uint EffectCount { get; private set; }
        public uint AbilityCount { get; private set; }
        /// <summary>the tick at which it begins; zero while that is not known</summary>
        public uint NextWave { get; private set; }
        private CachedText cachedName, cachedEnding, cachedDescription, cachedSaid;
        internal void Read(Native.Match raw) { Flags = raw.Flags; Name = cachedName.Read(raw.Name);
            ShownTick = raw.ShownTick; Tick = raw.Tick; TickRate = raw.TickRate; Phase = raw.Phase;
            Role = raw.Role; Team = (int)raw.Team; Seat = (int)raw.Seat; Width = (int)raw.Width;
            Height = (int)raw.Height; TeamCount = raw.TeamCount; TypeCount = raw.TypeCount;
            RouteCount = raw.RouteCount; PlayerCount = raw.PlayerCount;
            PlayersNeeded = (int)raw.PlayersNeeded; Wave = (int)raw.Wave;
            WaveCount = (int)raw.WaveCount; TimeLimit = raw.TimeLimit;
            Definitions = raw.Definitions; MapRevision = raw.MapRevision; Winners = raw.Winners;
            ResultTick = raw.ResultTick; Ending = cachedEnding.Read(raw.Ending);
            Description = cachedDescription.Read(raw.Description); Snapshots = raw.Snapshots;
            SnapshotInterval = raw.SnapshotInterval; Said = cachedSaid.Read(raw.Said);
            SaidTick = raw.SaidTick; VarCount = raw.VarCount; EffectCount = raw.EffectCount;
            AbilityCount = raw.AbilityCount; NextWave = raw.NextWave; }
    }
    public sealed unsafe partial class Ending {
        /// <summary>the team that it names, or MUSTER_NO_TEAM</summary>
        public uint Winner { get; private set; }
        /// <summary>a word such as "unit_dies"</summary>
        public string When { get; private set; } = "";
        /// <summary>the name of the units that it waits for, or ""</summary>
        public string Unit { get; private set; } = "";
        /// <summary>for players; "" if none</summary>
        public string Description { get; private set; } = "";
        /// <summary>those units, for each team; negative if it was never seen to have any</summary>
        public IReadOnlyList<int> Left { get; private set; } = new List<int>();
        private CachedText cachedWhen, cachedUnit, cachedDescription;
        internal void Read(Native.Ending raw) { Winner = raw.Winner;
            When = cachedWhen.Read(raw.When); Unit = cachedUnit.Read(raw.Unit);
            Description = cachedDescription.Read(raw.Description);
            Left = Lists.Fill(Left, raw.Left, raw.LeftCount); }
    }
    public sealed unsafe partial class Team {
        public int Seats { get; private set; }
        public string Name { get; private set; } = "";
        /// <summary>the types that it may build</summary>
        public IReadOnlyList<int> Builds { get; private set; } = new List<int>();
        /// <summary>one bit for itself and each ally</summary>
        public uint Friends { get; private set; }
        public int? Gold { get; private set; }
        public int? Lives { get; private set; }
        public bool Defeated { get; private set; }
        /// <summary>it is nobody's enemy</summary>
        public bool IsNeutral { get; private set; }
        private CachedText cachedName;
        internal void Read(Native.Team raw) { Seats = (int)raw.Seats;
            Name = cachedName.Read(raw.Name);
            Builds = Lists.Fill(Builds, raw.Builds, raw.BuildCount); Friends = raw.Friends;
            Gold = Lists.UnlessNegative(raw.Gold); Lives = Lists.UnlessNegative(raw.Lives);
            Defeated = raw.Defeated != 0; IsNeutral = raw.IsNeutral != 0; }
    }
    public unsafe partial struct Value {
        /// <summary>of the var, status or ability</summary>
        public uint Index;
        public int Amount;
    }
    public sealed unsafe partial class UnitType {
        public TypeFlags Flags { get; private set; }
        public string Name { get; private set; } = "";
        /// <summary>the game's own JSON; "" if none</summary>
        public string User { get; private set; } = "";
        /// <summary>the types that it can train</summary>
        public IReadOnlyList<int> Trains { get; private set; } = new List<int>();
        public int Hp { get; private set; }
        public float Radius { get; private set; }
        public float Speed { get; private set; }
        public float Sight { get; private set; }
        public float Range { get; private set; }
        public float Splash { get; private set; }
        public int Cost { get; private set; }
        public int? Refund { get; private set; }
        /// <summary>side of the square of cells that a building covers; else zero</summary>
        public int Footprint { get; private set; }
        public uint TrainTime { get; private set; }
        public uint StateCount { get; private set; }
        /// <summary>with a space between them</summary>
        public string Tags { get; private set; } = "";
        public IReadOnlyList<int> Abilities { get; private set; } = new List<int>();
        public IReadOnlyList<Value> Costs { get; private set; } = new List<Value>();
        public IReadOnlyList<Value> Refunds { get; private set; } = new List<Value>();
        /// <summary>degrees round its facing within which it notices enemies</summary>
        public float Fov { get; private set; }
        /// <summary>its class of movement: see muster_move_class</summary>
        public uint Moves { get; private set; }
        /// <summary>of its first weapon</summary>
        public int Damage { get; private set; }
        public uint Cooldown { get; private set; }
        public float Armor { get; private set; }
        /// <summary>for players; "" if none</summary>
        public string Description { get; private set; } = "";
        private CachedText cachedName, cachedUser, cachedTags, cachedDescription;
        internal void Read(Native.Type raw) { Flags = raw.Flags; Name = cachedName.Read(raw.Name);
            User = cachedUser.Read(raw.User);
            Trains = Lists.Fill(Trains, raw.Trains, raw.TrainCount); Hp = raw.Hp;
            Radius = raw.Radius; Speed = raw.Speed; Sight = raw.Sight; Range = raw.Range;
            Splash = raw.Splash; Cost = raw.Cost; Refund = Lists.UnlessNegative(raw.Refund);
            Footprint = (int)raw.Footprint; TrainTime = raw.TrainTime; StateCount = raw.StateCount;
            Tags = cachedTags.Read(raw.Tags);
            Abilities = Lists.Fill(Abilities, raw.Abilities, raw.AbilityCount);
            Costs = Lists.Fill(Costs, raw.Costs, raw.CostCount);
            Refunds = Lists.Fill(Refunds, raw.Refunds, raw.RefundCount); Fov = raw.Fov;
            Moves = raw.Moves; Damage = raw.Damage; Cooldown = raw.Cooldown; Armor = raw.Armor;
            Description = cachedDescription.Read(raw.Description); }
    }
    public sealed unsafe partial class Economy {
        /// <summary>for one worker; zero if it needs none</summary>
        public uint BuildTime { get; private set; }
        /// <summary>when it is new</summary>
        public IReadOnlyList<Value> Yields { get; private set; } = new List<Value>();
        /// <summary>with the size of a load</summary>
        public IReadOnlyList<Value> Gathers { get; private set; } = new List<Value>();
        /// <summary>the vars that can be delivered to it</summary>
        public IReadOnlyList<int> Deposits { get; private set; } = new List<int>();
        /// <summary>the types that it can construct</summary>
        public IReadOnlyList<int> Builds { get; private set; } = new List<int>();
        public IReadOnlyList<Value> Provides { get; private set; } = new List<Value>();
        public IReadOnlyList<Value> Uses { get; private set; } = new List<Value>();
        /// <summary>the status that training it gives the team; negative for a unit</summary>
        public int? Research { get; private set; }
        internal void Read(Native.Economy raw) { BuildTime = raw.BuildTime;
            Yields = Lists.Fill(Yields, raw.Yields, raw.YieldCount);
            Gathers = Lists.Fill(Gathers, raw.Gathers, raw.GatherCount);
            Deposits = Lists.Fill(Deposits, raw.Deposits, raw.DepositCount);
            Builds = Lists.Fill(Builds, raw.Builds, raw.BuildCount);
            Provides = Lists.Fill(Provides, raw.Provides, raw.ProvideCount);
            Uses = Lists.Fill(Uses, raw.Uses, raw.UseCount);
            Research = Lists.UnlessNegative(raw.Research); }
    }
    public sealed unsafe partial class Var {
        public VarScope Scope { get; private set; }
        public string Name { get; private set; } = "";
        public int Min { get; private set; }
        public int Max { get; private set; }
        /// <summary>its value is what types provide less what they use</summary>
        public bool IsSupply { get; private set; }
        private CachedText cachedName;
        internal void Read(Native.Var raw) { Scope = raw.Scope; Name = cachedName.Read(raw.Name);
            Min = raw.Min; Max = raw.Max; IsSupply = raw.IsSupply != 0; }
    }
    public sealed unsafe partial class Effect {
        public EffectFlags Flags { get; private set; }
        public string Name { get; private set; } = "";
        /// <summary>the game's own JSON; "" if none</summary>
        public string User { get; private set; } = "";
        /// <summary>zero if it is permanent</summary>
        public uint Duration { get; private set; }
        public uint MaxStacks { get; private set; }
        private CachedText cachedName, cachedUser;
        internal void Read(Native.Effect raw) { Flags = raw.Flags; Name = cachedName.Read(raw.Name);
            User = cachedUser.Read(raw.User); Duration = raw.Duration; MaxStacks = raw.MaxStacks; }
    }
    public sealed unsafe partial class Ability {
        public AbilityFlags Flags { get; private set; }
        public string Name { get; private set; } = "";
        public string Description { get; private set; } = "";
        public string User { get; private set; } = "";
        public IReadOnlyList<Value> Costs { get; private set; } = new List<Value>();
        /// <summary>negative if it has no limit</summary>
        public float Range { get; private set; }
        public uint CastTime { get; private set; }
        public uint Cooldown { get; private set; }
        /// <summary>the hero's button that it is meant for, from 1; zero for none</summary>
        public uint Button { get; private set; }
        /// <summary>the `within` of its first step that has one, for drawing; else zero</summary>
        public float Area { get; private set; }
        private CachedText cachedName, cachedDescription, cachedUser;
        internal void Read(Native.Ability raw) { Flags = raw.Flags;
            Name = cachedName.Read(raw.Name); Description = cachedDescription.Read(raw.Description);
            User = cachedUser.Read(raw.User); Costs = Lists.Fill(Costs, raw.Costs, raw.CostCount);
            Range = raw.Range; CastTime = raw.CastTime; Cooldown = raw.Cooldown;
            Button = raw.Button; Area = raw.Area; }
    }
    public sealed unsafe partial class Route {
        /// <summary>creeps follow it, and nothing may be built on it</summary>
        public bool IsLane { get; private set; }
        public string Name { get; private set; } = "";
        /// <summary>x, y, x, y...</summary>
        public IReadOnlyList<Point> Points { get; private set; } = new List<Point>();
        /// <summary>x, y... of spawners whose creeps find their own way to its one point</summary>
        public IReadOnlyList<Point> Starts { get; private set; } = new List<Point>();
        private CachedText cachedName;
        internal void Read(Native.Route raw) { IsLane = raw.IsLane != 0;
            Name = cachedName.Read(raw.Name);
            Points = Lists.Fill(Points, raw.Points, raw.PointCount);
            Starts = Lists.Fill(Starts, raw.Starts, raw.StartCount); }
    }
    public sealed unsafe partial class Player {
        public int Team { get; private set; }
        public int Seat { get; private set; }
        public bool Connected { get; private set; }
        public bool Ready { get; private set; }
        public string Name { get; private set; } = "";
        private CachedText cachedName;
        internal void Read(Native.Player raw) { Team = (int)raw.Team; Seat = (int)raw.Seat;
            Connected = raw.Connected != 0; Ready = raw.Ready != 0;
            Name = cachedName.Read(raw.Name); }
    }
    public sealed unsafe partial class MoveClass {
        /// <summary>over every cell</summary>
        public bool IsFlying { get; private set; }
        public string Name { get; private set; } = "";
        /// <summary>a factor for each terrain; zero if it cannot enter</summary>
        public IReadOnlyList<float> Speeds { get; private set; } = new List<float>();
        private CachedText cachedName;
        internal void Read(Native.MoveClass raw) { IsFlying = raw.IsFlying != 0;
            Name = cachedName.Read(raw.Name);
            Speeds = Lists.Fill(Speeds, raw.Speeds, raw.SpeedCount); }
    }
    public unsafe partial struct Site {
        public int X;
        public int Y;
        public int Side;
        public Refusal Refusal;
        internal void Read(Native.Site raw) { X = raw.X; Y = raw.Y; Side = (int)raw.Side;
            Refusal = raw.Refusal; }
    }
    public unsafe partial struct Unit {
        /// <summary>never zero, and never reused within a match</summary>
        public uint Id;
        public float X;
        public float Y;
        /// <summary>radians from +x toward +y</summary>
        public float Facing;
        public int Hp;
        /// <summary>the tick of the newest values received for it</summary>
        public uint AsOf;
        public ushort Type;
        public byte Team;
        /// <summary>a seat, or zero for the whole team</summary>
        public byte Owner;
        /// <summary>see muster_state_name</summary>
        public byte State;
        public Stance Stance;
        public UnitFlags Flags;
        public int MaxHp;
    }
    public sealed unsafe partial class Details {
        public float Speed { get; private set; }
        public float Sight { get; private set; }
        public float Range { get; private set; }
        public IReadOnlyList<Value> Vars { get; private set; } = new List<Value>();
        /// <summary>its statuses, with their stacks</summary>
        public IReadOnlyList<Value> Effects { get; private set; } = new List<Value>();
        /// <summary>each of its abilities, with the tick at which it is ready</summary>
        public IReadOnlyList<Value> Cooldowns { get; private set; } = new List<Value>();
        /// <summary>of a site, from 0; 1 for any other unit</summary>
        public float Progress { get; private set; }
        /// <summary>what a worker carries</summary>
        public IReadOnlyList<Value> Loads { get; private set; } = new List<Value>();
        /// <summary>what a source has left</summary>
        public IReadOnlyList<Value> Yields { get; private set; } = new List<Value>();
        /// <summary>for a team: how much of each supply is provided</summary>
        public IReadOnlyList<Value> Supplies { get; private set; } = new List<Value>();
        internal void Read(Native.Details raw) { Speed = raw.Speed; Sight = raw.Sight;
            Range = raw.Range; Vars = Lists.Fill(Vars, raw.Vars, raw.VarCount);
            Effects = Lists.Fill(Effects, raw.Effects, raw.EffectCount);
            Cooldowns = Lists.Fill(Cooldowns, raw.Cooldowns, raw.CooldownCount);
            Progress = raw.Progress; Loads = Lists.Fill(Loads, raw.Loads, raw.LoadCount);
            Yields = Lists.Fill(Yields, raw.Yields, raw.YieldCount);
            Supplies = Lists.Fill(Supplies, raw.Supplies, raw.SupplyCount); }
    }
    public sealed unsafe partial class Lack {
        public Refusal Refusal { get; private set; }
        /// <summary>of the var, type or status that is</summary>
        public uint Index { get; private set; }
        internal void Read(Native.Lack raw) { Refusal = raw.Refusal; Index = raw.Index; }
    }
    public sealed unsafe partial class Remembered {
        public uint Id { get; private set; }
        public int Type { get; private set; }
        public int Team { get; private set; }
        public int Hp { get; private set; }
        public float X { get; private set; }
        public float Y { get; private set; }
        internal void Read(Native.Remembered raw) { Id = raw.Id; Type = (int)raw.Type;
            Team = (int)raw.Team; Hp = raw.Hp; X = raw.X; Y = raw.Y; }
    }
    public sealed unsafe partial class Training {
        /// <summary>types; the first is being trained</summary>
        public IReadOnlyList<int> Queue { get; private set; } = new List<int>();
        /// <summary>the tick at which the first began</summary>
        public uint Started { get; private set; }
        public bool HasRally { get; private set; }
        public float RallyX { get; private set; }
        public float RallyY { get; private set; }
        internal void Read(Native.Training raw) { Queue = Lists.Fill(Queue, raw.Queue, raw.Count);
            Started = raw.Started; HasRally = raw.HasRally != 0; RallyX = raw.RallyX;
            RallyY = raw.RallyY; }
    }
    public unsafe partial struct MatchEvent {
        public EventKind Kind;
        public uint Tick;
        public uint Unit;
        public uint Other;
        public int Amount;
        public int Team;
        public int Seat;
        public float X;
        public float Y;
        /// <summary>followed by a NUL; valid until the next muster_next_event too</summary>
        public byte[] Data;
        /// <summary>the ability, status, var or type that it is about</summary>
        public uint Index;
        internal void Read(Native.Event raw) { Kind = raw.Kind; Tick = raw.Tick; Unit = raw.Unit;
            Other = raw.Other; Amount = raw.Amount; Team = (int)raw.Team; Seat = (int)raw.Seat;
            X = raw.X; Y = raw.Y; Data = Lists.Copy(raw.Data, raw.DataSize); Index = raw.Index; }
    }
    public unsafe partial struct Order {
        public OrderKind Kind;
        /// <summary>after the units' other orders instead of in their place</summary>
        public bool Queue;
        public float X;
        public float Y;
        public uint Target;
        public int Value;
        public int Type;
        public int Seat;
        public float Width;
        public float Height;
        public string Team;
        public string Against;
        public string Route;
        /// <summary>every unit of this name instead of `units`</summary>
        public string Name;
        /// <summary>instead of `target`</summary>
        public string TargetName;
        /// <summary>the ability, var or status</summary>
        public uint Index;
        public float Distance;
        /// <summary>what to say; else, instead of `index`, a name: also a signal's or a damage kind's</summary>
        public string Text;
        internal Native.Order ToNative(PinnedTexts pins) => new Native.Order {
            Size = (uint)sizeof(Native.Order), Kind = Kind, Queue = Queue ? 1u : 0u, X = X, Y = Y,
            Target = Target, Value = (int)Value, Type = (uint)Type, Seat = (uint)Seat,
            Width = Width, Height = Height, Team = pins.Add(Team), Against = pins.Add(Against),
            Route = pins.Add(Route), Name = pins.Add(Name), TargetName = pins.Add(TargetName),
            Index = Index, Distance = Distance, Text = pins.Add(Text), };
    }
    public sealed unsafe partial class Hero {
        public uint Unit { get; private set; }
        /// <summary>of the last input that the server used</summary>
        public uint Sequence { get; private set; }
        public float X { get; private set; }
        public float Y { get; private set; }
        public bool IsMobile { get; private set; }
        internal void Read(Native.Hero raw) { Unit = raw.Unit; Sequence = raw.Sequence; X = raw.X;
            Y = raw.Y; IsMobile = raw.IsMobile != 0; }
    }
    public unsafe partial struct QueuedOrder {
        public OrderKind Kind;
        public uint Target;
        public float X;
        public float Y;
    }
    public sealed unsafe partial class Inspection {
        public uint Unit { get; private set; }
        public uint Tick { get; private set; }
        public uint Target { get; private set; }
        /// <summary>the scenario's for it, or ""</summary>
        public string Name { get; private set; } = "";
        public string State { get; private set; } = "";
        /// <summary>what took it there, as a sentence</summary>
        public string Transition { get; private set; } = "";
        public IReadOnlyList<QueuedOrder> Orders { get; private set; } = new List<QueuedOrder>();
        /// <summary>x, y, x, y...</summary>
        public IReadOnlyList<Point> Route { get; private set; } = new List<Point>();
        /// <summary>the tick of the transition</summary>
        public uint Since { get; private set; }
        public float Sight { get; private set; }
        public float LoseSight { get; private set; }
        public float Range { get; private set; }
        public float Reach { get; private set; }
        /// <summary>zero unless its stance is defensive</summary>
        public float Leash { get; private set; }
        public float PostX { get; private set; }
        public float PostY { get; private set; }
        /// <summary>what rules last did to it, a line each, oldest first</summary>
        public string Causes { get; private set; } = "";
        private CachedText cachedName, cachedState, cachedTransition, cachedCauses;
        internal void Read(Native.Inspection raw) { Unit = raw.Unit; Tick = raw.Tick;
            Target = raw.Target; Name = cachedName.Read(raw.Name);
            State = cachedState.Read(raw.State); Transition = cachedTransition.Read(raw.Transition);
            Orders = Lists.Fill(Orders, raw.Orders, raw.OrderCount);
            Route = Lists.Fill(Route, raw.Route, raw.RouteCount); Since = raw.Since;
            Sight = raw.Sight; LoseSight = raw.LoseSight; Range = raw.Range; Reach = raw.Reach;
            Leash = raw.Leash; PostX = raw.PostX; PostY = raw.PostY;
            Causes = cachedCauses.Read(raw.Causes); }
    }
    public sealed unsafe partial class Local {
        public bool IsPaused { get; private set; }
        public double Speed { get; private set; }
        /// <summary>from loading and from rules, a line each; "" if none</summary>
        public string Warnings { get; private set; } = "";
        private CachedText cachedWarnings;
        internal void Read(Native.Local raw) { IsPaused = raw.IsPaused != 0; Speed = raw.Speed;
            Warnings = cachedWarnings.Read(raw.Warnings); }
    }
    public sealed unsafe partial class Save {
        /// <summary>valid until the next save, or muster_close</summary>
        public byte[] Data { get; private set; } = Array.Empty<byte>();
        /// <summary>of the whole state, as `muster sim` prints it</summary>
        public ulong Hash { get; private set; }
        internal void Read(Native.Save raw) { Data = Lists.Copy(raw.Data, raw.DataSize);
            Hash = raw.Hash; }
    }
    public unsafe partial struct Replay {
        public ReplayFlags Flags;
        public uint FirstTick;
        public uint LastTick;
        /// <summary>where it is, or where a seek will take it</summary>
        public double Tick;
        public double Speed;
        internal void Read(Native.Replay raw) { Flags = raw.Flags; FirstTick = raw.FirstTick;
            LastTick = raw.LastTick; Tick = raw.Tick; Speed = raw.Speed; }
    }
    internal static unsafe partial class Native {
        internal struct Options { public uint Size; public OptionFlags Flags; public byte* Address;
            public byte* Match; public byte* Team; public byte* Name; public byte* Password;
            public byte* Token; public Role Role; public uint ConnectTimeoutMs;
            public uint RejoinTimeoutMs;
            public static Options Empty => new Options { Size = (uint)sizeof(Options) }; }
        internal struct Status { public uint Size; public State State; public byte* ReasonName;
            public byte* ReasonText; public ulong BytesSent; public ulong BytesReceived;
            public uint RoundTripMs; public uint DelayMs;
            public static Status Empty => new Status { Size = (uint)sizeof(Status) }; }
        internal struct Match { public uint Size; public MatchFlags Flags; public byte* Name;
            public double ShownTick; public uint Tick; public uint TickRate; public Phase Phase;
            public Role Role; public uint Team; public uint Seat; public uint Width;
            public uint Height; public uint TeamCount; public uint TypeCount;
            public uint RouteCount; public uint PlayerCount; public uint PlayersNeeded;
            public uint Wave; public uint WaveCount; public uint TimeLimit; public uint Definitions;
            public uint MapRevision; public uint Winners; public uint ResultTick;
            public byte* Ending; public byte* Description; public uint Snapshots;
            public uint SnapshotInterval; public byte* Said; public uint SaidTick;
            public uint VarCount; public uint EffectCount; public uint AbilityCount;
            public uint NextWave;
            public static Match Empty => new Match { Size = (uint)sizeof(Match) }; }
        internal struct Ending { public uint Size; public uint Winner; public byte* When;
            public byte* Unit; public byte* Description; public int* Left; public uint LeftCount;
            public static Ending Empty => new Ending { Size = (uint)sizeof(Ending) }; }
        internal struct Team { public uint Size; public uint Seats; public byte* Name;
            public uint* Builds; public uint BuildCount; public uint Friends; public int Gold;
            public int Lives; public uint Defeated; public uint Reserved; public uint IsNeutral;
            public static Team Empty => new Team { Size = (uint)sizeof(Team) }; }
        internal struct Type { public uint Size; public TypeFlags Flags; public byte* Name;
            public byte* User; public uint* Trains; public uint TrainCount; public int Hp;
            public float Radius; public float Speed; public float Sight; public float Range;
            public float Splash; public int Cost; public int Refund; public uint Footprint;
            public uint TrainTime; public uint StateCount; public byte* Tags;
            public uint* Abilities; public Value* Costs; public Value* Refunds;
            public uint AbilityCount; public uint CostCount; public uint RefundCount;
            public float Fov; public uint Moves; public int Damage; public uint Cooldown;
            public float Armor; public byte* Description;
            public static Type Empty => new Type { Size = (uint)sizeof(Type) }; }
        internal struct Economy { public uint Size; public uint BuildTime; public Value* Yields;
            public Value* Gathers; public uint* Deposits; public uint* Builds;
            public Value* Provides; public Value* Uses; public uint YieldCount;
            public uint GatherCount; public uint DepositCount; public uint BuildCount;
            public uint ProvideCount; public uint UseCount; public int Research;
            public static Economy Empty => new Economy { Size = (uint)sizeof(Economy) }; }
        internal struct Var { public uint Size; public VarScope Scope; public byte* Name;
            public int Min; public int Max; public uint IsSupply;
            public static Var Empty => new Var { Size = (uint)sizeof(Var) }; }
        internal struct Effect { public uint Size; public EffectFlags Flags; public byte* Name;
            public byte* User; public uint Duration; public uint MaxStacks;
            public static Effect Empty => new Effect { Size = (uint)sizeof(Effect) }; }
        internal struct Ability { public uint Size; public AbilityFlags Flags; public byte* Name;
            public byte* Description; public byte* User; public Value* Costs; public uint CostCount;
            public float Range; public uint CastTime; public uint Cooldown; public uint Button;
            public float Area;
            public static Ability Empty => new Ability { Size = (uint)sizeof(Ability) }; }
        internal struct Route { public uint Size; public uint IsLane; public byte* Name;
            public float* Points; public uint PointCount; public uint Reserved;
            public float* Starts; public uint StartCount;
            public static Route Empty => new Route { Size = (uint)sizeof(Route) }; }
        internal struct Player { public uint Size; public uint Team; public uint Seat;
            public uint Connected; public uint Ready; public byte* Name;
            public static Player Empty => new Player { Size = (uint)sizeof(Player) }; }
        internal struct MoveClass { public uint Size; public uint IsFlying; public byte* Name;
            public float* Speeds; public uint SpeedCount;
            public static MoveClass Empty => new MoveClass { Size = (uint)sizeof(MoveClass) }; }
        internal struct Site { public uint Size; public int X; public int Y; public uint Side;
            public Refusal Refusal;
            public static Site Empty => new Site { Size = (uint)sizeof(Site) }; }
        internal struct Details { public uint Size; public float Speed; public float Sight;
            public float Range; public Value* Vars; public Value* Effects; public Value* Cooldowns;
            public uint VarCount; public uint EffectCount; public uint CooldownCount;
            public float Progress; public Value* Loads; public Value* Yields;
            public Value* Supplies; public uint LoadCount; public uint YieldCount;
            public uint SupplyCount;
            public static Details Empty => new Details { Size = (uint)sizeof(Details) }; }
        internal struct Lack { public uint Size; public Refusal Refusal; public uint Index;
            public static Lack Empty => new Lack { Size = (uint)sizeof(Lack) }; }
        internal struct Remembered { public uint Size; public uint Id; public uint Type;
            public uint Team; public int Hp; public float X; public float Y;
            public static Remembered Empty => new Remembered { Size = (uint)sizeof(Remembered) }; }
        internal struct Training { public uint Size; public uint Count; public uint* Queue;
            public uint Started; public uint HasRally; public float RallyX; public float RallyY;
            public static Training Empty => new Training { Size = (uint)sizeof(Training) }; }
        internal struct Event { public uint Size; public EventKind Kind; public uint Tick;
            public uint Unit; public uint Other; public int Amount; public uint Team;
            public uint Seat; public float X; public float Y; public byte* Data;
            public uint DataSize; public uint Reserved; public uint Index;
            public static Event Empty => new Event { Size = (uint)sizeof(Event) }; }
        internal struct Order { public uint Size; public OrderKind Kind; public uint* Units;
            public uint UnitCount; public uint Queue; public float X; public float Y;
            public uint Target; public int Value; public uint Type; public uint Seat;
            public float Width; public float Height; public byte* Team; public byte* Against;
            public byte* Route; public byte* Name; public byte* TargetName; public uint Index;
            public float Distance; public byte* Text;
            public static Order Empty => new Order { Size = (uint)sizeof(Order) }; }
        internal struct Hero { public uint Size; public uint Unit; public uint Sequence;
            public float X; public float Y; public uint IsMobile;
            public static Hero Empty => new Hero { Size = (uint)sizeof(Hero) }; }
        internal struct Inspection { public uint Size; public uint Unit; public uint Tick;
            public uint Target; public byte* Name; public byte* State; public byte* Transition;
            public QueuedOrder* Orders; public float* Route; public uint OrderCount;
            public uint RouteCount; public uint Since; public float Sight; public float LoseSight;
            public float Range; public float Reach; public float Leash; public float PostX;
            public float PostY; public byte* Causes;
            public static Inspection Empty => new Inspection { Size = (uint)sizeof(Inspection) }; }
        internal struct Local { public uint Size; public uint IsPaused; public double Speed;
            public byte* Warnings;
            public static Local Empty => new Local { Size = (uint)sizeof(Local) }; }
        internal struct Save { public uint Size; public uint DataSize; public byte* Data;
            public ulong Hash; public static Save Empty => new Save { Size = (uint)sizeof(Save) }; }
        internal struct Replay { public uint Size; public ReplayFlags Flags; public uint FirstTick;
            public uint LastTick; public double Tick; public double Speed;
            public static Replay Empty => new Replay { Size = (uint)sizeof(Replay) }; }
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_version();
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern ClientHandle
            muster_connect(Options* @options);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_close(IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_update(ClientHandle @client, double @now);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern double muster_now();
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_wait(ClientHandle @client, uint @timeout_ms);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_status(ClientHandle @client, Status* @status);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_match(ClientHandle @client, Match* @match);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_ending(ClientHandle @client, uint @index, Ending* @ending);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_team(ClientHandle @client, uint @index, Team* @team);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_type(ClientHandle @client, uint @index, Type* @type);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_economy(ClientHandle @client, uint @type, Economy* @economy);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_state_name(ClientHandle @client, uint @type, uint @state);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_var(ClientHandle @client, uint @index, Var* @var);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_effect(ClientHandle @client, uint @index, Effect* @effect);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_ability(ClientHandle @client, uint @index, Ability* @ability);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_route(ClientHandle @client, uint @index, Route* @route);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_player(ClientHandle @client, uint @index, Player* @player);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_set_ready(ClientHandle @client, int @ready);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_restart(ClientHandle @client);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_cells(ClientHandle @client);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_terrain(ClientHandle @client);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_terrain_name(ClientHandle @client, uint @terrain);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_move_class(ClientHandle @client, uint @index, MoveClass* @moves);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_obstacle_name(ClientHandle @client, uint @obstacle_type);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_fog(ClientHandle @client);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_can_build(ClientHandle @client, uint @type, float @x, float @y, Site* @site);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_set_view(ClientHandle @client, float @x, float @y, float @width, float @height);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern uint
            muster_units(ClientHandle @client, Unit* @units, uint @capacity, uint @unit_size);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_unit(ClientHandle @client, uint @id, Unit* @unit, uint @unit_size);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_details(ClientHandle @client, uint @id, Details* @details);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_team_details(ClientHandle @client, uint @team, uint @seat, Details* @details);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_can_cast(ClientHandle @client, uint @id, uint @ability);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_can_afford(ClientHandle @client, uint @type);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_lack(ClientHandle @client, uint @type, Lack* @lack);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern uint
            muster_work_order(ClientHandle @client, uint @worker, uint @target, float @x, float @y);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_remembered(ClientHandle @client, uint @index, Remembered* @building);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_training(ClientHandle @client, uint @id, Training* @training);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_next_event(ClientHandle @client, Event* @event);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_event_name(uint @kind);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern uint
            muster_order(ClientHandle @client, Order* @order);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_steer(ClientHandle @client, uint @id, float @x, float @y, int @attack);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern uint
            muster_input(ClientHandle @client, uint @id, float @x, float @y, int @attack);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_hero(ClientHandle @client, Hero* @hero);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern uint
            muster_send(ClientHandle @client, uint @team, uint @seat, int @topic, void* @data, uint
            @data_size);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_inspect(ClientHandle @client, uint @id);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_inspection(ClientHandle @client, Inspection* @inspection);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern byte*
            muster_local_demo(uint @index);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_local_add_file(ClientHandle @client, byte* @name, void* @data, uint @data_size);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_local(ClientHandle @client, Local* @local);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_local_pause(ClientHandle @client, int @paused);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_local_set_speed(ClientHandle @client, double @speed);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_local_step(ClientHandle @client, uint @ticks);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_local_save(ClientHandle @client, Save* @save);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern ClientHandle
            muster_replay_open(byte* @path);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern int
            muster_replay(ClientHandle @client, Replay* @replay);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_replay_pause(ClientHandle @client, int @paused);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_replay_set_speed(ClientHandle @client, double @speed);
        [DllImport(Library, CallingConvention = Cdecl)] internal static extern void
            muster_replay_seek(ClientHandle @client, double @tick);
    }
}
