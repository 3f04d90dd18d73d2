using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using Muster;

/// <summary>Each scene is one test, on arena.json.</summary>
internal static class Scenes
{
    private static readonly List<Client> clients = new List<Client>();

    private static void Main(string[] arguments)
    {
        switch (arguments[0])
        {
            case "version": Console.WriteLine(Client.LibraryVersion); break;
            case "playing": Playing(arguments[1]); break;
            case "fog": UnderFog(arguments[1], arguments[2]); break;
            case "password": WithPassword(arguments[1], arguments[2]); break;
            case "replay": Replaying(arguments[1]); break;
            case "offline": Offline(arguments[1]); break;
            case "shore": Shore(arguments[1]); break;
            case "village": Village(arguments[1]); break;
            case "garbage": WithoutGarbage(arguments[1]); break;
            case "sample": Sample(arguments[1]); break;
            case "quick-start": QuickStart(); break;
            default: throw new ArgumentException(arguments[0]);
        }
    }

    private static void Expect(string expected, params object[] values)
    {
        string actual = string.Join(" ", values.Select(value => value ?? "null"));
        if (actual != expected)
            throw new Exception($"expected \"{expected}\", not \"{actual}\"");
    }

    private static void Until(Func<bool> condition)
    {
        for (var clock = Stopwatch.StartNew(); !condition(); Thread.Sleep(5))
        {
            if (clock.Elapsed.TotalSeconds > 60)
                throw new TimeoutException();
            clients.ForEach(client => client.Update());
        }
    }

    private static MatchEvent EventOf(Client client, EventKind kind)
    {
        var found = new MatchEvent();
        Until(() =>
        {
            while (client.NextEvent(out found))
                if (found.Kind == kind)
                    return true;
            return false;
        });
        return found;
    }

    private static Unit One(Client client, string type) =>
        client.Units.FirstOrDefault(unit => client.Types[unit.Type].Name == type);

    private static uint[] Select(Client client, string type) => new[] { One(client, type).Id };

    private static Client Join(Options options)
    {
        options.ConnectTimeoutMs = 60000;
        var client = Client.Connect(options);
        clients.Add(client);
        Until(() => client.Status.State == State.Closed
            || client.Match?.IsLoaded == true && One(client, "騎士").Id != 0);
        return client;
    }

    private static void Playing(string address)
    {
        Client client = Join(new Options { Address = address, Name = "Zoë", Team = "blue" });
        Until(() => client.Match.Phase == Phase.Running && client.Players.Count == 1);
        CheckDefinitions(client);
        CheckOrders(client);
        CheckBuildings(client);
        CheckDirector(client, Join(new Options { Address = address, Role = Role.Director }));
        client.Dispose();
        client.Dispose();
        try
        {
            client.Update();
            throw new Exception("a closed client was used");
        }
        catch (ObjectDisposedException) { }
    }

    private static void CheckDefinitions(Client client)
    {
        MatchInfo match = client.Match;
        Expect("arena A drill. 40 18 120 Player 0 1", match.Name, match.Description, match.Width,
            match.Height, match.TickRate, match.Role, match.Team, match.Seat);
        Team blue = client.Teams[0];
        Expect("blue 2 500 7 tower True False null", blue.Name, blue.Seats, blue.Gold, blue.Lives,
            client.Types[blue.Builds[0]].Name, blue.IsFriend(0), blue.IsFriend(1),
            client.Teams[1].Gold);
        Route route = client.Routes[0];
        Expect("beat False 2 61", route.Name, route.IsLane, route.Points.Count,
            2 * route.Points[1].X);
        Expect("Zoë 1 True", client.Players[0].Name, client.Players[0].Seat,
            client.Players[0].Connected);

        var cells = new byte[40 * 18];
        Expect("Wall Void mushroom null True 1 False InSight", client.CellAt(34, 0),
            client.CellAt(-1, 0), client.ObstacleAt(39, 17), client.ObstacleAt(0, 0),
            client.CopyCells(cells), cells[34], client.CopyFog(cells), client.FogAt(0, 0));

        Unit knight = One(client, "騎士");
        UnitType type = client.Types[knight.Type];
        Expect("5 80 True False idle 30 Armed {\"sprite\":4} False", knight.X + knight.Y, knight.Hp,
            knight.IsMine, knight.IsDead, type.States[knight.State], type.Speed, type.Flags,
            type.User, client.TryGetUnit(999, out knight));
    }

    private static void CheckOrders(Client client)
    {
        uint[] knight = Select(client, "騎士"), dummy = Select(client, "dummy");
        uint hero = One(client, "hero").Id;
        var report = new Inspection();
        client.Inspect(knight[0]);
        client.Give(new Order { Kind = OrderKind.Follow, Target = hero }, knight);
        client.Move(knight, 5, 6, queue: true);
        Until(() => client.ReadInspection(report) && report.Orders.Count == 2);
        Expect("champion 3 Follow Move 6", report.Name, report.Sight, report.Orders[0].Kind,
            report.Orders[1].Kind, report.Orders[1].Y);

        client.SetStance(knight, Stance.Defensive);
        client.Attack(knight, dummy[0]);
        MatchEvent death = EventOf(client, EventKind.Death);
        Expect($"{dummy[0]} {knight[0]} Defensive", death.Unit, death.Other,
            One(client, "騎士").Stance);

        uint tag = client.Stop(dummy);
        MatchEvent refused = EventOf(client, EventKind.Refused);
        Expect($"{tag} NoUnits True", refused.Tag, refused.Refusal, refused.Text.Length > 0);

        client.Steer(hero, 0, -1);
        Until(() => client.TryGetUnit(hero, out Unit unit)
            && unit.Flags.HasFlag(UnitFlags.Predicted) && unit.Y < 12);
        client.Steer(hero, 0, 0);
    }

    private static void CheckBuildings(Client client)
    {
        int tower = client.FindType("tower");
        Expect("False Blocked 34 True -1", client.CanBuild(tower, 34.5f, 0.5f, out Site site),
            site.Refusal, site.X, client.CanBuild(tower, 20.5f, 14.5f, out site),
            client.FindType("towr"));
        client.Build(tower, 20.5f, 14.5f);
        Until(() => client.Teams[0].Gold == 460);
        Expect("Building", client.CellAt(20, 14));

        uint[] barracks = Select(client, "barracks");
        var training = new Training();
        client.Train(barracks, client.FindType("soldier"), 2);
        client.Give(new Order { Kind = OrderKind.Rally, X = 8, Y = 9 }, barracks);
        Until(() => client.ReadTraining(barracks[0], training) && training.Rally != null);
        Expect("9 soldier", training.Rally.Value.Y, client.Types[training.Queue[1]].Name);
    }

    private static void CheckDirector(Client client, Client director)
    {
        client.Send(-3, new byte[] { 1, 0, 2 });
        MatchEvent message = EventOf(director, EventKind.Message);
        Expect("0 1 -3 01-00-02", message.Team, message.Seat, message.Amount,
            BitConverter.ToString(message.Data));
        director.Give(new Order
        {
            Kind = OrderKind.Spawn, Type = director.FindType("dummy"), Team = "blue", Seat = 2,
            Name = "recruit", X = 16, Y = 1, Width = 10, Height = 10, Value = 50,
        });
        Until(() => client.Units.Count(unit => unit.Owner == 2) == 50);
        director.Give(new Order { Kind = OrderKind.End, Team = "red" });
        EventOf(client, EventKind.Result);
        Expect("False True", client.Match.HasWon(0), client.Match.HasWon(1));
    }

    private static void UnderFog(string address, string token)
    {
        Client client = Join(
            new Options { Address = address, Token = token, Flags = OptionFlags.ManualReady });
        Expect("Fog, Loaded Waiting 1", client.Match.Flags, client.Match.Phase,
            client.Match.PlayersNeeded);
        client.SetReady(true);
        client.SetView(0, 0, 20, 18);
        Until(() => client.Match.Phase == Phase.Running && client.FogAt(2, 2) == Fog.InSight);
        var fog = new byte[40 * 18];
        Expect("Unexplored 0 True 2", client.FogAt(36, 4), One(client, "dummy").Id,
            client.CopyFog(fog), fog[2 * 40 + 2]);
    }

    private static void WithPassword(string address, string password)
    {
        Client refused = Join(new Options { Address = address });
        Expect("Closed password null 0 Void 0", refused.Status.State, refused.Status.ReasonName,
            refused.Match, refused.Stop(new uint[] { 1 }), refused.CellAt(0, 0),
            refused.Units.Count);
        Expect("Joined", Join(new Options { Address = address, Password = password }).Status.State);
    }

    private static void Replaying(string path)
    {
        Expect("Closed", Client.OpenReplay(path + ".missing").Status.State);
        var client = Client.OpenReplay(path);
        clients.Add(client);
        client.PauseReplay(true);
        client.SetReplaySpeed(4);
        client.SeekReplay(100);
        Until(() => One(client, "dummy").Id != 0);
        Expect("True Paused 4 100 240", client.TryGetReplay(out Replay replay), replay.Flags,
            replay.Speed, replay.Tick, replay.LastTick);
        client.PauseReplay(false);
        Until(() => client.TryGetReplay(out replay) && replay.Flags == ReplayFlags.AtEnd);
    }

    private static void Shore(string path)
    {
        var client = Client.Connect(new Options { Address = "local:" + path });
        Expect("True ", client.StepMatch(60), client.Status.ReasonText);
        Expect("0 water", client.TerrainAt(0, 0), client.Terrains[client.TerrainAt(9, 2)]);
        var sea = new MoveClass();
        client.ReadMoveClass(client.Types[One(client, "ship").Type].Moves, sea);
        Expect("sea 2", sea.Name, sea.Speeds[2]);
        var seen = new Remembered();
        Expect("True 1 False", client.ReadRemembered(0, seen), seen.Team,
            client.ReadRemembered(1, seen));
    }

    private static void Village(string path)
    {
        var client = Client.Connect(new Options { Address = "local:" + path });
        Expect("True ", client.StepMatch(1), client.Status.ReasonText);
        var peon = One(client, "peon");
        int farm = client.FindType("farm");
        var economy = new Economy();
        var lack = new Lack();
        Expect("True 7 True CannotPay Gather", client.ReadEconomy(peon.Type, economy),
            economy.Gathers[0].Amount, client.ReadLack(farm, lack), lack.Refusal,
            client.GetWorkOrder(peon.Id, x: 8.5f, y: 0.5f));
        client.Gather(new[] { peon.Id }, x: 8.5f, y: 0.5f);
        client.StepMatch(150);
        client.Build(farm, 4.5f, 2.5f, new[] { peon.Id });
        client.StepMatch(30);
        client.Repair(new[] { peon.Id }, One(client, "farm").Id);
        Expect("True", One(client, "farm").IsSite);
        client.StepMatch(150);
        Expect("False", One(client, "farm").IsSite);
    }

    private static void Offline(string folder)
    {
        var client = Client.Connect(new Options { Address = "local:spells.json" },
            Directory.GetFiles(folder, "spells.*").ToDictionary(Path.GetFileName, File.ReadAllBytes));
        Expect("True ", client.StepMatch(0), client.Status.ReasonText);
        uint mage = One(client, "mage").Id, dummy = One(client, "dummy").Id;
        int frost = client.FindAbility("frost");
        Expect("Wall True False", client.CellAt(7, 0), client.CanCast(mage, frost),
            client.CanAfford(client.FindType("tower")));
        client.Cast(new[] { mage }, frost, target: dummy);
        client.StepMatch(30);
        var local = new Local();
        Expect("30 True True Brr, зима", client.Match.Tick, client.ReadLocal(local), local.IsPaused,
            EventOf(client, EventKind.Say).Text);

        client = Client.Connect(new Options { Address = "local:b.save" },
            new Dictionary<string, byte[]> { ["b.save"] = client.SaveMatch() });
        client.StepMatch(2);
        var details = new Details();
        Expect("True 1 2 null", client.ReadDetails(dummy, details), details.Speed,
            details.GetStacks(client.FindEffect("chill")), details.GetVar(client.FindVar("mana")));
        Expect("True 30 True False", client.ReadDetails(mage, details),
            details.GetVar(client.FindVar("mana")), details.GetReadyTick(frost) >= 300,
            client.CanCast(mage, frost));
        Expect("True 7", client.ReadTeamDetails(0, 1, details),
            details.GetVar(client.FindVar("score")));
        client.SetMatchSpeed(8);
        client.PauseMatch(false);
        clients.Add(client);
        Until(() => client.CanCast(mage, frost));
    }

    private static void WithoutGarbage(string address)
    {
        Client client = Join(new Options { Address = address, Name = "Zoë", Team = "blue" });
        Until(() => client.Match.Phase == Phase.Running && client.Players.Count == 1);
        uint[] knight = Select(client, "騎士");
        uint dummy = One(client, "dummy").Id;
        var mine = new List<uint>(8);
        var cells = new byte[40 * 18];
        int deaths = 0;
        Action frame = () =>
        {
            client.Wait(5);
            client.Update();
            client.SetView(0, 0, 40, 18);
            client.CopyCells(cells);
            client.CanBuild(0, 1, 1, out Site site);
            mine.Clear();
            foreach (Unit unit in client.Units)
                if (unit.IsMine && client.Types[unit.Type].States[unit.State] != "")
                    mine.Add(unit.Id);
            while (client.NextEvent(out MatchEvent next))
                deaths += next.Kind == EventKind.Death ? 1 : 0;
        };
        client.Stop(knight);
        frame();

        long before = GC.GetAllocatedBytesForCurrentThread();
        client.Attack(knight, dummy);
        while (deaths == 0 && client.Status.State == State.Joined)
            frame();
        long during = GC.GetAllocatedBytesForCurrentThread() - before;
        GC.KeepAlive(new byte[1]);
        bool counterWorks = GC.GetAllocatedBytesForCurrentThread() > before + during;
        Expect("1 0 True", deaths, during, counterWorks);
    }

    private static void Send(UnityEngine.MonoBehaviour script, string message) => script.GetType()
        .GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(script, null);

    private static void RunUntil(UnityEngine.MonoBehaviour script, Func<bool> isShown) => Until(() =>
    {
        Send(script, "Update");
        Send(script, "OnGUI");
        return isShown();
    });

    private static void Click(UnityEngine.MonoBehaviour script, float x, float y)
    {
        UnityEngine.Event.current.type = UnityEngine.EventType.MouseDown;
        UnityEngine.Event.current.mousePosition = new UnityEngine.Vector2 { x = x, y = y };
        Send(script, "OnGUI");
        UnityEngine.Event.current = new UnityEngine.Event();
    }

    /// <summary>At 10 pixels a cell: sees the enemy, clicks beside it, and sees it go.</summary>
    private static void Sample(string address)
    {
        var sample = new Skirmish { address = address };
        Func<bool> showsEnemy = () => UnityEngine.GUI.Drawn?.Pixels[(17 - 4) * 40 + 36].r == 255;
        Send(sample, "OnEnable");
        RunUntil(sample, showsEnemy);
        Click(sample, 345, 45);
        RunUntil(sample, () => !showsEnemy());
        Send(sample, "OnDisable");
    }

    /// <summary>At 3 pixels a cell.</summary>
    private static void QuickStart()
    {
        var game = new Battle();
        Send(game, "OnEnable");
        RunUntil(game, () => UnityEngine.GUI.RightmostCyan > 0);
        Expect("True", UnityEngine.GUI.RightmostCyan < 40);
        Click(game, 75, 10);
        RunUntil(game, () => UnityEngine.GUI.RightmostCyan > 60);
        Send(game, "OnDisable");
    }
}
