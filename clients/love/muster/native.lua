-- The declarations of muster.h and muster_replay.h, and the library itself.

local ffi = require("ffi")

ffi.cdef([[
typedef struct MusterClient MusterClient;

typedef struct MusterOptions {
    uint32_t size; uint32_t flags; const char *address; const char *match; const char *team;
    const char *name; const char *password; const char *token; uint32_t role;
    uint32_t connect_timeout_ms;
} MusterOptions;

typedef struct MusterStatus {
    uint32_t size; uint32_t state; const char *reason_name; const char *reason_text;
    uint64_t bytes_sent, bytes_received; uint32_t round_trip_ms; uint32_t delay_ms;
} MusterStatus;

typedef struct MusterMatch {
    uint32_t size; uint32_t flags; const char *name; double shown_tick; uint32_t tick;
    uint32_t tick_rate; uint32_t phase; uint32_t role, team, seat; uint32_t width, height;
    uint32_t team_count, type_count, route_count, player_count; uint32_t players_needed;
    uint32_t wave, wave_count; uint32_t time_limit; uint32_t definitions; uint32_t map_revision;
    uint32_t winners; uint32_t result_tick; const char *ending; const char *description;
} MusterMatch;

typedef struct MusterTeam {
    uint32_t size; uint32_t seats; const char *name; const uint32_t *builds; uint32_t build_count;
    uint32_t friends; int32_t gold, lives; uint32_t defeated;
} MusterTeam;

typedef struct MusterType {
    uint32_t size; uint32_t flags; const char *name; const char *user; const uint32_t *trains;
    uint32_t train_count; int32_t hp; float radius, speed; float sight, range, splash;
    int32_t cost, refund; uint32_t footprint; uint32_t train_time; uint32_t state_count;
} MusterType;

typedef struct MusterRoute {
    uint32_t size; uint32_t is_lane; const char *name; const float *points; uint32_t point_count;
} MusterRoute;

typedef struct MusterPlayer {
    uint32_t size; uint32_t team, seat; uint32_t connected, ready; const char *name;
} MusterPlayer;

typedef struct MusterSite {
    uint32_t size; int32_t x, y; uint32_t side; uint32_t refusal;
} MusterSite;

typedef struct MusterUnit {
    uint32_t id; float x, y; float facing; int32_t hp; uint32_t as_of; uint16_t type; uint8_t team;
    uint8_t owner; uint8_t state; uint8_t stance; uint16_t flags;
} MusterUnit;

typedef struct MusterTraining {
    uint32_t size; uint32_t count; const uint32_t *queue; uint32_t started; uint32_t has_rally;
    float rally_x, rally_y;
} MusterTraining;

typedef struct MusterEvent {
    uint32_t size; uint32_t kind; uint32_t tick; uint32_t unit, other; int32_t amount;
    uint32_t team, seat; float x, y; const char *data; uint32_t data_size;
} MusterEvent;

typedef struct MusterOrder {
    uint32_t size; uint32_t kind; const uint32_t *units; uint32_t unit_count; uint32_t queue;
    float x, y; uint32_t target; int32_t value; uint32_t type; uint32_t seat; float width, height;
    const char *team, *against, *route; const char *name; const char *target_name;
} MusterOrder;

typedef struct MusterQueuedOrder {
    uint32_t kind; uint32_t target; float x, y;
} MusterQueuedOrder;

typedef struct MusterInspection {
    uint32_t size; uint32_t unit; uint32_t tick; uint32_t target; const char *name;
    const char *state; const char *transition; const MusterQueuedOrder *orders; const float *route;
    uint32_t order_count, route_count; uint32_t since; float sight, lose_sight; float range, reach;
    float leash; float post_x, post_y;
} MusterInspection;

typedef struct MusterReplay {
    uint32_t size; uint32_t flags; uint32_t first_tick, last_tick; double tick; double speed;
} MusterReplay;

const char *muster_version(void);
MusterClient *muster_connect(const MusterOptions *options);
void muster_close(MusterClient *client);
int32_t muster_update(MusterClient *client, double now);
double muster_now(void);
void muster_wait(MusterClient *client, uint32_t timeout_ms);
void muster_status(const MusterClient *client, MusterStatus *status);
int32_t muster_match(const MusterClient *client, MusterMatch *match);
int32_t muster_team(const MusterClient *client, uint32_t index, MusterTeam *team);
int32_t muster_type(const MusterClient *client, uint32_t index, MusterType *type);
const char *muster_state_name(const MusterClient *client, uint32_t type, uint32_t state);
int32_t muster_route(const MusterClient *client, uint32_t index, MusterRoute *route);
int32_t muster_player(const MusterClient *client, uint32_t index, MusterPlayer *player);
void muster_set_ready(MusterClient *client, int32_t ready);
const uint8_t *muster_cells(const MusterClient *client);
const char *muster_obstacle_name(const MusterClient *client, uint32_t obstacle_type);
const uint8_t *muster_fog(MusterClient *client);
int32_t muster_can_build(MusterClient *client, uint32_t type, float x, float y, MusterSite *site);
void muster_set_view(MusterClient *client, float x, float y, float width, float height);
uint32_t muster_units(MusterClient *client, MusterUnit *units, uint32_t capacity, uint32_t
    unit_size);
int32_t muster_unit(MusterClient *client, uint32_t id, MusterUnit *unit, uint32_t unit_size);
int32_t muster_training(const MusterClient *client, uint32_t id, MusterTraining *training);
int32_t muster_next_event(MusterClient *client, MusterEvent *event);
const char *muster_event_name(uint32_t kind);
uint32_t muster_order(MusterClient *client, const MusterOrder *order);
void muster_steer(MusterClient *client, uint32_t id, float x, float y, int32_t attack);
uint32_t muster_send(MusterClient *client, uint32_t team, uint32_t seat, int32_t topic, const void
    *data, uint32_t data_size);
void muster_inspect(MusterClient *client, uint32_t id);
int32_t muster_inspection(const MusterClient *client, MusterInspection *inspection);
MusterClient *muster_replay_open(const char *path);
int32_t muster_replay(const MusterClient *client, MusterReplay *replay);
void muster_replay_pause(MusterClient *client, int32_t paused);
void muster_replay_set_speed(MusterClient *client, double speed);
void muster_replay_seek(MusterClient *client, double tick);
]])

local function load_library()
    local chosen = os.getenv("MUSTER_LIBRARY")
    if chosen and chosen ~= "" then
        return ffi.load(chosen)
    end
    local file = ({ Windows = "muster.dll", OSX = "libmuster.0.dylib" })[ffi.os] or "libmuster.so.0"
    local paths = { file }
    if love and love.filesystem then
        paths = {
            love.filesystem.getSource() .. "/" .. file,
            love.filesystem.getSourceBaseDirectory() .. "/" .. file,
            file,
        }
    end
    local failures = {}
    for _, path in ipairs(paths) do
        local loaded, result = pcall(ffi.load, path)
        if loaded then
            return result
        end
        failures[#failures + 1] = result
    end
    error("install " .. file .. ", put it beside the game, or set MUSTER_LIBRARY to its path:\n"
        .. table.concat(failures, "\n"), 0)
end

return load_library()
