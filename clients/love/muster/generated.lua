-- Made from muster.h by ./dev generate. Do not edit.
require("ffi").cdef([[
typedef struct MusterClient MusterClient;
typedef struct MusterOptions { uint32_t size; uint32_t flags; const char *address;
    const char *match; const char *team; const char *name; const char *password; const char *token;
    uint32_t role; uint32_t connect_timeout_ms; uint32_t rejoin_timeout_ms; } MusterOptions;
typedef struct MusterStatus { uint32_t size; uint32_t state; const char *reason_name;
    const char *reason_text; uint64_t bytes_sent; uint64_t bytes_received; uint32_t round_trip_ms;
    uint32_t delay_ms; } MusterStatus;
typedef struct MusterMatch { uint32_t size; uint32_t flags; const char *name; double shown_tick;
    uint32_t tick; uint32_t tick_rate; uint32_t phase; uint32_t role; uint32_t team; uint32_t seat;
    uint32_t width; uint32_t height; uint32_t team_count; uint32_t type_count; uint32_t route_count;
    uint32_t player_count; uint32_t players_needed; uint32_t wave; uint32_t wave_count;
    uint32_t time_limit; uint32_t definitions; uint32_t map_revision; uint32_t winners;
    uint32_t result_tick; const char *ending; const char *description; uint32_t snapshots;
    uint32_t snapshot_interval; const char *said; uint32_t said_tick; uint32_t var_count;
    uint32_t effect_count; uint32_t ability_count; uint32_t next_wave; } MusterMatch;
typedef struct MusterEnding { uint32_t size; uint32_t winner; const char *when; const char *unit;
    const char *description; const int32_t *left; uint32_t left_count; } MusterEnding;
typedef struct MusterTeam { uint32_t size; uint32_t seats; const char *name; const uint32_t *builds;
    uint32_t build_count; uint32_t friends; int32_t gold; int32_t lives; uint32_t defeated;
    uint32_t reserved; uint32_t is_neutral; } MusterTeam;
typedef struct MusterValue { uint32_t index; int32_t amount; } MusterValue;
typedef struct MusterType { uint32_t size; uint32_t flags; const char *name; const char *user;
    const uint32_t *trains; uint32_t train_count; int32_t hp; float radius; float speed;
    float sight; float range; float splash; int32_t cost; int32_t refund; uint32_t footprint;
    uint32_t train_time; uint32_t state_count; const char *tags; const uint32_t *abilities;
    const MusterValue *costs; const MusterValue *refunds; uint32_t ability_count;
    uint32_t cost_count; uint32_t refund_count; float fov; uint32_t moves; int32_t damage;
    uint32_t cooldown; float armor; const char *description; } MusterType;
typedef struct MusterEconomy { uint32_t size; uint32_t build_time; const MusterValue *yields;
    const MusterValue *gathers; const uint32_t *deposits; const uint32_t *builds;
    const MusterValue *provides; const MusterValue *uses; uint32_t yield_count;
    uint32_t gather_count; uint32_t deposit_count; uint32_t build_count; uint32_t provide_count;
    uint32_t use_count; int32_t research; } MusterEconomy;
typedef struct MusterVar { uint32_t size; uint32_t scope; const char *name; int32_t min;
    int32_t max; uint32_t is_supply; } MusterVar;
typedef struct MusterEffect { uint32_t size; uint32_t flags; const char *name; const char *user;
    uint32_t duration; uint32_t max_stacks; } MusterEffect;
typedef struct MusterAbility { uint32_t size; uint32_t flags; const char *name;
    const char *description; const char *user; const MusterValue *costs; uint32_t cost_count;
    float range; uint32_t cast_time; uint32_t cooldown; uint32_t button; float area;
    } MusterAbility;
typedef struct MusterRoute { uint32_t size; uint32_t is_lane; const char *name; const float *points;
    uint32_t point_count; uint32_t reserved; const float *starts; uint32_t start_count;
    } MusterRoute;
typedef struct MusterPlayer { uint32_t size; uint32_t team; uint32_t seat; uint32_t connected;
    uint32_t ready; const char *name; } MusterPlayer;
typedef struct MusterMoveClass { uint32_t size; uint32_t is_flying; const char *name;
    const float *speeds; uint32_t speed_count; } MusterMoveClass;
typedef struct MusterSite { uint32_t size; int32_t x; int32_t y; uint32_t side; uint32_t refusal;
    } MusterSite;
typedef struct MusterUnit { uint32_t id; float x; float y; float facing; int32_t hp; uint32_t as_of;
    uint16_t type; uint8_t team; uint8_t owner; uint8_t state; uint8_t stance; uint16_t flags;
    int32_t max_hp; } MusterUnit;
typedef struct MusterDetails { uint32_t size; float speed; float sight; float range;
    const MusterValue *vars; const MusterValue *effects; const MusterValue *cooldowns;
    uint32_t var_count; uint32_t effect_count; uint32_t cooldown_count; float progress;
    const MusterValue *loads; const MusterValue *yields; const MusterValue *supplies;
    uint32_t load_count; uint32_t yield_count; uint32_t supply_count; } MusterDetails;
typedef struct MusterLack { uint32_t size; uint32_t refusal; uint32_t index; } MusterLack;
typedef struct MusterRemembered { uint32_t size; uint32_t id; uint32_t type; uint32_t team;
    int32_t hp; float x; float y; } MusterRemembered;
typedef struct MusterTraining { uint32_t size; uint32_t count; const uint32_t *queue;
    uint32_t started; uint32_t has_rally; float rally_x; float rally_y; } MusterTraining;
typedef struct MusterEvent { uint32_t size; uint32_t kind; uint32_t tick; uint32_t unit;
    uint32_t other; int32_t amount; uint32_t team; uint32_t seat; float x; float y;
    const char *data; uint32_t data_size; uint32_t reserved; uint32_t index; } MusterEvent;
typedef struct MusterOrder { uint32_t size; uint32_t kind; const uint32_t *units;
    uint32_t unit_count; uint32_t queue; float x; float y; uint32_t target; int32_t value;
    uint32_t type; uint32_t seat; float width; float height; const char *team; const char *against;
    const char *route; const char *name; const char *target_name; uint32_t index; float distance;
    const char *text; } MusterOrder;
typedef struct MusterHero { uint32_t size; uint32_t unit; uint32_t sequence; float x; float y;
    uint32_t is_mobile; } MusterHero;
typedef struct MusterQueuedOrder { uint32_t kind; uint32_t target; float x; float y;
    } MusterQueuedOrder;
typedef struct MusterInspection { uint32_t size; uint32_t unit; uint32_t tick; uint32_t target;
    const char *name; const char *state; const char *transition; const MusterQueuedOrder *orders;
    const float *route; uint32_t order_count; uint32_t route_count; uint32_t since; float sight;
    float lose_sight; float range; float reach; float leash; float post_x; float post_y;
    const char *causes; } MusterInspection;
typedef struct MusterLocal { uint32_t size; uint32_t is_paused; double speed; const char *warnings;
    } MusterLocal;
typedef struct MusterSave { uint32_t size; uint32_t data_size; const char *data; uint64_t hash;
    } MusterSave;
typedef struct MusterReplay { uint32_t size; uint32_t flags; uint32_t first_tick;
    uint32_t last_tick; double tick; double speed; } MusterReplay;
const char *muster_version(void);
MusterClient *muster_connect(const MusterOptions *options);
void muster_close(MusterClient *client);
int32_t muster_update(MusterClient *client, double now);
double muster_now(void);
void muster_wait(MusterClient *client, uint32_t timeout_ms);
void muster_status(const MusterClient *client, MusterStatus *status);
int32_t muster_match(const MusterClient *client, MusterMatch *match);
int32_t muster_ending(const MusterClient *client, uint32_t index, MusterEnding *ending);
int32_t muster_team(const MusterClient *client, uint32_t index, MusterTeam *team);
int32_t muster_type(const MusterClient *client, uint32_t index, MusterType *type);
int32_t muster_economy(const MusterClient *client, uint32_t type, MusterEconomy *economy);
const char *muster_state_name(const MusterClient *client, uint32_t type, uint32_t state);
int32_t muster_var(const MusterClient *client, uint32_t index, MusterVar *var);
int32_t muster_effect(const MusterClient *client, uint32_t index, MusterEffect *effect);
int32_t muster_ability(const MusterClient *client, uint32_t index, MusterAbility *ability);
int32_t muster_route(const MusterClient *client, uint32_t index, MusterRoute *route);
int32_t muster_player(const MusterClient *client, uint32_t index, MusterPlayer *player);
void muster_set_ready(MusterClient *client, int32_t ready);
int32_t muster_restart(MusterClient *client);
const uint8_t *muster_cells(const MusterClient *client);
const uint8_t *muster_terrain(const MusterClient *client);
const char *muster_terrain_name(const MusterClient *client, uint32_t terrain);
int32_t muster_move_class(const MusterClient *client, uint32_t index, MusterMoveClass *moves);
const char *muster_obstacle_name(const MusterClient *client, uint32_t obstacle_type);
const uint8_t *muster_fog(MusterClient *client);
int32_t muster_can_build(MusterClient *client, uint32_t type, float x, float y, MusterSite *site);
void muster_set_view(MusterClient *client, float x, float y, float width, float height);
uint32_t muster_units(MusterClient *client, MusterUnit *units, uint32_t capacity, uint32_t
    unit_size);
int32_t muster_unit(MusterClient *client, uint32_t id, MusterUnit *unit, uint32_t unit_size);
int32_t muster_details(MusterClient *client, uint32_t id, MusterDetails *details);
int32_t muster_team_details(MusterClient *client, uint32_t team, uint32_t seat, MusterDetails
    *details);
int32_t muster_can_cast(MusterClient *client, uint32_t id, uint32_t ability);
int32_t muster_can_afford(const MusterClient *client, uint32_t type);
int32_t muster_lack(const MusterClient *client, uint32_t type, MusterLack *lack);
uint32_t muster_work_order(const MusterClient *client, uint32_t worker, uint32_t target, float x,
    float y);
int32_t muster_remembered(const MusterClient *client, uint32_t index, MusterRemembered *building);
int32_t muster_training(const MusterClient *client, uint32_t id, MusterTraining *training);
int32_t muster_next_event(MusterClient *client, MusterEvent *event);
const char *muster_event_name(uint32_t kind);
uint32_t muster_order(MusterClient *client, const MusterOrder *order);
void muster_steer(MusterClient *client, uint32_t id, float x, float y, int32_t attack);
uint32_t muster_input(MusterClient *client, uint32_t id, float x, float y, int32_t attack);
int32_t muster_hero(const MusterClient *client, MusterHero *hero);
uint32_t muster_send(MusterClient *client, uint32_t team, uint32_t seat, int32_t topic, const void
    *data, uint32_t data_size);
void muster_inspect(MusterClient *client, uint32_t id);
int32_t muster_inspection(const MusterClient *client, MusterInspection *inspection);
const char *muster_local_demo(uint32_t index);
int32_t muster_local_add_file(MusterClient *client, const char *name, const void *data, uint32_t
    data_size);
int32_t muster_local(const MusterClient *client, MusterLocal *local);
void muster_local_pause(MusterClient *client, int32_t paused);
void muster_local_set_speed(MusterClient *client, double speed);
int32_t muster_local_step(MusterClient *client, uint32_t ticks);
int32_t muster_local_save(MusterClient *client, MusterSave *save);
MusterClient *muster_replay_open(const char *path);
int32_t muster_replay(const MusterClient *client, MusterReplay *replay);
void muster_replay_pause(MusterClient *client, int32_t paused);
void muster_replay_set_speed(MusterClient *client, double speed);
void muster_replay_seek(MusterClient *client, double tick);
]])

local enums = {
    Limits = { ["no_team"] = 255, ["max_order_units"] = 100000, ["max_message"] = 1024, },
    Role = { ["player"] = 0, ["spectator"] = 1, ["director"] = 2, },
    OptionFlags = { ["manual_ready"] = 1, ["no_rejoin"] = 2, ["raw"] = 4, },
    State = { ["connecting"] = 0, ["joined"] = 1, ["rejoining"] = 2, ["closed"] = 3, },
    Phase = { ["waiting"] = 0, ["running"] = 1, ["paused"] = 2, ["over"] = 3, },
    MatchFlags = { ["fog"] = 1, ["debug"] = 2, ["loaded"] = 4, ["restartable"] = 8, },
    TypeFlags = { ["steered"] = 1, ["armed"] = 2, ["untargetable"] = 4, ["uncommandable"] = 8,
        ["flying"] = 16, },
    VarScope = { ["of_match"] = 0, ["of_team"] = 1, ["of_seat"] = 2, ["of_unit"] = 3, },
    VarIndex = { ["gold"] = 0, ["lives"] = 1, },
    EffectFlags = { ["stops_moving"] = 1, ["stops_attacking"] = 2, ["stops_casting"] = 4,
        ["hides"] = 8, },
    AbilityFlags = { ["at_point"] = 1, ["at_unit"] = 2, ["auto"] = 4, ["on_enemies"] = 8,
        ["on_allies"] = 16, },
    CellKind = { ["floor"] = 0, ["wall"] = 1, ["void"] = 2, ["obstacle"] = 3, ["building"] = 4, },
    Fog = { ["unexplored"] = 0, ["explored"] = 1, ["in_sight"] = 2, },
    UnitFlags = { ["dead"] = 1, ["mine"] = 2, ["coarse"] = 4, ["predicted"] = 8, ["detailed"] = 16,
        ["site"] = 32, },
    Stance = { ["aggressive"] = 0, ["defensive"] = 1, ["hold_ground"] = 2, ["hold_fire"] = 3, },
    EventKind = { ["spawn"] = 0, ["swing"] = 1, ["shot"] = 2, ["cancel"] = 3, ["miss"] = 4,
        ["hit"] = 5, ["heal"] = 6, ["death"] = 7, ["goal"] = 8, ["remove"] = 9, ["cell"] = 10,
        ["gold"] = 11, ["lives"] = 12, ["wave"] = 13, ["result"] = 14, ["refused"] = 15,
        ["defeat"] = 16, ["cast"] = 17, ["apply"] = 18, ["clear"] = 19, ["var"] = 20,
        ["morph"] = 21, ["convert"] = 22, ["teleport"] = 23, ["signal"] = 24, ["say"] = 25,
        ["gather"] = 27, ["deliver"] = 28, ["finish"] = 29, ["message"] = 255, },
    OrderKind = { ["move"] = 0, ["attack_move"] = 1, ["patrol"] = 2, ["attack"] = 3,
        ["attack_cell"] = 4, ["follow"] = 5, ["hold"] = 6, ["stop"] = 7, ["stance"] = 8,
        ["steer"] = 9, ["build"] = 10, ["sell"] = 11, ["train"] = 12, ["rally"] = 13,
        ["cancel"] = 14, ["spawn"] = 15, ["damage"] = 16, ["heal"] = 17, ["gold"] = 18,
        ["set_cell"] = 19, ["end"] = 20, ["cast"] = 22, ["add"] = 23, ["set"] = 24, ["apply"] = 25,
        ["clear"] = 26, ["morph"] = 27, ["remove"] = 28, ["teleport"] = 29, ["push"] = 30,
        ["convert"] = 31, ["signal"] = 32, ["wave"] = 33, ["say"] = 34, ["gather"] = 36,
        ["repair"] = 37, },
    Refusal = { ["accepted"] = 0, ["invalid"] = 1, ["forbidden"] = 2, ["no_units"] = 3,
        ["no_target"] = 4, ["unable"] = 5, ["queue_full"] = 6, ["no_gold"] = 7, ["blocked"] = 8,
        ["on_route"] = 9, ["seals_way"] = 10, ["unit_limit"] = 11, ["match_over"] = 12,
        ["unseen"] = 13, ["juggling"] = 14, ["not_ready"] = 15, ["cannot_pay"] = 16,
        ["no_supply"] = 17, ["needs_type"] = 18, ["needs_status"] = 19, ["researched"] = 20,
        ["needs_builder"] = 21, ["malformed"] = 48, ["too_fast"] = 49, ["too_large"] = 50,
        ["not_started"] = 51, ["no_such_name"] = 52, ["no_listener"] = 53, },
    ReplayFlags = { ["paused"] = 1, ["at_end"] = 2, ["cut"] = 4, },
}

local fields = {
    Options = { flags = "flags OptionFlags", address = "text", match = "text", team = "text",
        name = "text", password = "text", token = "text", role = "enum Role",
        connect_timeout_ms = "number", rejoin_timeout_ms = "number", },
    Status = { state = "enum State", reason_name = "text", reason_text = "text",
        bytes_sent = "number", bytes_received = "number", round_trip_ms = "number",
        delay_ms = "number", },
    Match = { flags = "flags MatchFlags", name = "text", shown_tick = "number", tick = "number",
        tick_rate = "number", phase = "enum Phase", role = "enum Role", team = "number",
        seat = "number", width = "number", height = "number", team_count = "number",
        type_count = "number", route_count = "number", player_count = "number",
        players_needed = "number", wave = "number", wave_count = "number", time_limit = "number",
        definitions = "number", map_revision = "number", winners = "number", result_tick = "number",
        ending = "text", description = "text", snapshots = "number", snapshot_interval = "number",
        said = "text", said_tick = "number", var_count = "number", effect_count = "number",
        ability_count = "number", next_wave = "number", },
    Ending = { winner = "number", when = "text", unit = "text", description = "text",
        left = "list left_count", left_count = "number", },
    Team = { seats = "number", name = "text", builds = "list build_count", build_count = "number",
        friends = "number", gold = "optional", lives = "optional", defeated = "boolean",
        reserved = "number", is_neutral = "boolean", },
    Value = { index = "number", amount = "number", },
    Type = { flags = "flags TypeFlags", name = "text", user = "text", trains = "list train_count",
        train_count = "number", hp = "number", radius = "number", speed = "number",
        sight = "number", range = "number", splash = "number", cost = "number", refund = "optional",
        footprint = "number", train_time = "number", state_count = "number", tags = "text",
        abilities = "list ability_count", costs = "list cost_count", refunds = "list refund_count",
        ability_count = "number", cost_count = "number", refund_count = "number", fov = "number",
        moves = "number", damage = "number", cooldown = "number", armor = "number",
        description = "text", },
    Economy = { build_time = "number", yields = "list yield_count", gathers = "list gather_count",
        deposits = "list deposit_count", builds = "list build_count",
        provides = "list provide_count", uses = "list use_count", yield_count = "number",
        gather_count = "number", deposit_count = "number", build_count = "number",
        provide_count = "number", use_count = "number", research = "optional", },
    Var = { scope = "enum VarScope", name = "text", min = "number", max = "number",
        is_supply = "boolean", },
    Effect = { flags = "flags EffectFlags", name = "text", user = "text", duration = "number",
        max_stacks = "number", },
    Ability = { flags = "flags AbilityFlags", name = "text", description = "text", user = "text",
        costs = "list cost_count", cost_count = "number", range = "number", cast_time = "number",
        cooldown = "number", button = "number", area = "number", },
    Route = { is_lane = "boolean", name = "text", points = "points point_count",
        point_count = "number", reserved = "number", starts = "points start_count",
        start_count = "number", },
    Player = { team = "number", seat = "number", connected = "boolean", ready = "boolean",
        name = "text", },
    MoveClass = { is_flying = "boolean", name = "text", speeds = "list speed_count",
        speed_count = "number", },
    Site = { x = "number", y = "number", side = "number", refusal = "enum Refusal", },
    Unit = { id = "number", x = "number", y = "number", facing = "number", hp = "number",
        as_of = "number", type = "number", team = "number", owner = "number", state = "number",
        stance = "enum Stance", flags = "flags UnitFlags", max_hp = "number", },
    Details = { speed = "number", sight = "number", range = "number", vars = "list var_count",
        effects = "list effect_count", cooldowns = "list cooldown_count", var_count = "number",
        effect_count = "number", cooldown_count = "number", progress = "number",
        loads = "list load_count", yields = "list yield_count", supplies = "list supply_count",
        load_count = "number", yield_count = "number", supply_count = "number", },
    Lack = { refusal = "enum Refusal", index = "number", },
    Remembered = { id = "number", type = "number", team = "number", hp = "number", x = "number",
        y = "number", },
    Training = { count = "number", queue = "list count", started = "number", has_rally = "boolean",
        rally_x = "number", rally_y = "number", },
    Event = { kind = "enum EventKind", tick = "number", unit = "number", other = "number",
        amount = "number", team = "number", seat = "number", x = "number", y = "number",
        data = "bytes data_size", data_size = "number", reserved = "number", index = "number", },
    Order = { kind = "enum OrderKind", units = "list unit_count", unit_count = "number",
        queue = "boolean", x = "number", y = "number", target = "number", value = "number",
        type = "number", seat = "number", width = "number", height = "number", team = "text",
        against = "text", route = "text", name = "text", target_name = "text", index = "number",
        distance = "number", text = "text", },
    Hero = { unit = "number", sequence = "number", x = "number", y = "number",
        is_mobile = "boolean", },
    QueuedOrder = { kind = "enum OrderKind", target = "number", x = "number", y = "number", },
    Inspection = { unit = "number", tick = "number", target = "number", name = "text",
        state = "text", transition = "text", orders = "list order_count",
        route = "points route_count", order_count = "number", route_count = "number",
        since = "number", sight = "number", lose_sight = "number", range = "number",
        reach = "number", leash = "number", post_x = "number", post_y = "number", causes = "text",
        },
    Local = { is_paused = "boolean", speed = "number", warnings = "text", },
    Save = { data_size = "number", data = "bytes data_size", hash = "number", },
    Replay = { flags = "flags ReplayFlags", first_tick = "number", last_tick = "number",
        tick = "number", speed = "number", },
}

local functions = {
    "muster_version", "muster_connect", "muster_close", "muster_update", "muster_now",
    "muster_wait", "muster_status", "muster_match", "muster_ending", "muster_team", "muster_type",
    "muster_economy", "muster_state_name", "muster_var", "muster_effect", "muster_ability",
    "muster_route", "muster_player", "muster_set_ready", "muster_restart", "muster_cells",
    "muster_terrain", "muster_terrain_name", "muster_move_class", "muster_obstacle_name",
    "muster_fog", "muster_can_build", "muster_set_view", "muster_units", "muster_unit",
    "muster_details", "muster_team_details", "muster_can_cast", "muster_can_afford", "muster_lack",
    "muster_work_order", "muster_remembered", "muster_training", "muster_next_event",
    "muster_event_name", "muster_order", "muster_steer", "muster_input", "muster_hero",
    "muster_send", "muster_inspect", "muster_inspection", "muster_local_demo",
    "muster_local_add_file", "muster_local", "muster_local_pause", "muster_local_set_speed",
    "muster_local_step", "muster_local_save", "muster_replay_open", "muster_replay",
    "muster_replay_pause", "muster_replay_set_speed", "muster_replay_seek",
}

return { enums = enums, fields = fields, functions = functions }
