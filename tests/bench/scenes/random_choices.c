#include "random_choices.h"

#include "common/integer.h"

static const Choice BASES[] = {
    {"soldier", "\"base\": \"soldier\""},
    {"soldier", "\"base\": \"soldier\""},
    {"archer", "\"base\": \"archer\""},
    {"mortar", "\"base\": \"mortar\""},
    {"knight", "\"base\": \"knight\""},
    {"brawler", "\"base\": \"brawler\""},
    {"hopper", "\"base\": \"hopper\""},
    {"dummy", "\"base\": \"dummy\""},
    {"hunter", "\"base\": \"hero\", \"brain\": \"autoplay\""},
    {"kiter", "\"base\": \"archer\", \"brain\": \"kiter\""},
    {"coward", "\"base\": \"soldier\", \"brain\": \"coward\""},
    {"rover", "\"base\": \"soldier\", \"brain\": \"rover\""},
    {"tank", "\"base\": \"soldier\", \"weapon\": {\"range\": 7, \"while_moving\": true}"},
    {"worker", "\"base\": \"gatherer\""},
};

static const Choice SENSES[] = {
    {"sight 20", "\"sight\": 20"},
    {"sight 40", "\"sight\": 40"},
    {"scans always", "\"scan_interval\": 0"},
    {"fov", "\"fov\": 120"},
    {"self-defence", "\"self_defence\": 3"},
    {"defensive", "\"stance\": \"defensive\""},
};

static const Choice TARGETING[] = {
    {"weakest", "\"targeting\": \"weakest\""},
    {"priority", "\"targeting\": \"priority\""},
    {"spread", "\"spread\": 2"},
    {"no overkill", "\"avoid_overkill\": true"},
};

static const Choice BODIES[] = {
    {"small", "\"radius\": 0.25"},
    {"large", "\"radius\": 0.7"},
    {"flying", "\"moves\": \"air\""},
    {"fast", "\"speed\": 9"},
};

static const Choice RULES[] = {
    {"slows", "\"on\": [{\"event\": \"strike\", \"steps\": [{\"do\": \"apply\", \"status\": "
              "\"slow\", \"units\": \"$other\"}]}]"},
    {"aura", "\"on\": [{\"event\": \"every\", \"interval\": 2, \"steps\": [{\"do\": \"heal\", "
             "\"amount\": 1, \"units\": {\"side\": \"ally\", \"within\": 3}}]}]"},
    {"explodes", "\"on\": [{\"event\": \"death\", \"steps\": [{\"do\": \"damage\", \"amount\": 20, "
                 "\"units\": {\"side\": \"enemy\", \"within\": 3}}]}]"},
    {"casts", "\"abilities\": [\"bolt\"]"},
    {"poisons", "\"on\": [{\"event\": \"strike\", \"steps\": [{\"do\": \"apply\", \"status\": "
                "\"poison\", \"units\": \"$other\"}]}]"},
    {"burns those near",
     "\"on\": [{\"event\": \"near\", \"by\": {\"side\": \"enemy\", \"within\": 2}, \"steps\": "
     "[{\"do\": \"damage\", \"amount\": 5, \"units\": \"$other\"}]}]"},
    {"calls for help",
     "\"on\": [{\"event\": \"hit\", \"if\": {\"chance\": 0.2}, \"steps\": [{\"do\": \"signal\", "
     "\"name\": \"help\", \"units\": {\"side\": \"ally\", \"within\": 6}}]}]"},
    {"splits", "\"on\": [{\"event\": \"death\", \"steps\": [{\"do\": \"spawn\", \"type\": "
               "\"soldier\", \"count\": 2}]}]"},
    {"heals for mana", "\"vars\": [\"mana\"], \"abilities\": [\"mend\"]"},
    {"rages when outnumbered",
     "\"on\": [{\"event\": \"every\", \"interval\": 1, \"if\": {\"count\": {\"side\": \"enemy\", "
     "\"within\": 6, \"at_least\": 3}}, \"steps\": [{\"do\": \"apply\", \"status\": \"rage\"}]}]"},
    {"Lua at each strike",
     "\"on\": [{\"event\": \"strike\", \"steps\": [{\"do\": \"call\", \"function\": \"drain\"}]}]"},
    {"Lua search every 2 s", "\"on\": [{\"event\": \"every\", \"interval\": 2, \"steps\": "
                             "[{\"do\": \"call\", \"function\": \"tend\"}]}]"},
};

const char RANDOM_RULES[] =
    "\"lua\": \"" MUSTER_SOURCE_DIR "/tests/bench/scenes/random.lua\", \"vars\": {\"mana\": "
    "{\"of\": \"unit\", \"max\": 100, \"rate\": 10}},\n"
    "  \"statuses\": {\"slow\": {\"duration\": 2, \"modify\": {\"speed\": {\"times\": 0.5}}}, "
    "\"rage\": {\"duration\": 3, \"modify\": {\"damage\": {\"times\": 1.5}}}, "
    "\"poison\": {\"duration\": 4, \"stacks\": 3, \"on\": [{\"event\": \"every\", \"interval\": 1, "
    "\"steps\": [{\"do\": \"damage\", \"amount\": 1}]}]}},\n"
    "  \"abilities\": {\"bolt\": {\"target\": {\"side\": \"enemy\"}, \"range\": 6, \"cooldown\": "
    "4, "
    "\"auto\": true, \"steps\": [{\"do\": \"damage\", \"amount\": 15, \"units\": \"$other\"}]}, "
    "\"mend\": {\"target\": {\"side\": \"ally\", \"health\": {\"below\": 0.8}}, \"range\": 5, "
    "\"auto\": true, "
    "\"cost\": {\"mana\": 30}, \"steps\": [{\"do\": \"heal\", \"amount\": 15, \"units\": "
    "\"$other\"}]}},\n"
    "  \"brains\": {"
    "\"kiter\": {\"start\": \"fight\", \"any\": ["
    "{\"if\": {\"ready\": false, \"target_distance\": {\"below\": 6}}, \"to\": \"kite\"}, "
    "{\"to\": \"fight\"}], \"states\": {\"fight\": {\"do\": \"attack\"}, \"kite\": {\"do\": "
    "\"flee\"}}},"
    "\"coward\": {\"start\": \"fight\", \"states\": {"
    "\"fight\": {\"do\": \"attack\", \"transitions\": [{\"if\": {\"enemies\": {\"at_least\": 5}, "
    "\"allies\": {\"within\": 4, \"below\": 3}}, \"to\": \"rally\"}]}, "
    "\"rally\": {\"do\": \"seek\", \"transitions\": [{\"if\": {\"time\": {\"above\": 2}}, "
    "\"to\": \"fight\"}]}}},"
    "\"rover\": {\"start\": \"rove\", \"states\": {"
    "\"rove\": {\"do\": \"wander\", \"radius\": 12, \"transitions\": [{\"if\": {\"target\": true}, "
    "\"to\": \"fight\"}, {\"if\": {\"chance_per_second\": 0.3}, \"to\": \"rove\"}]}, "
    "\"fight\": {\"do\": \"attack\", \"transitions\": [{\"if\": {\"target\": false}, "
    "\"to\": \"rove\"}]}}}}";

const char RANDOM_TYPES[] =
    "\"leader\": {\"base\": \"dummy\", \"hp\": 1000000}, "
    "\"mine\": {\"brain\": \"building\", \"footprint\": 2, \"hp\": 5000, \"yields\": {\"gold\": "
    "5000}}, "
    "\"hall\": {\"brain\": \"building\", \"footprint\": 2, \"hp\": 5000, \"depot\": [\"gold\"], "
    "\"trains\": [\"soldier\"]}, "
    "\"gatherer\": {\"base\": \"worker\"}";

const Choices RANDOM_BASES = {BASES, COUNT_OF(BASES)};
const Choices RANDOM_SENSES = {SENSES, COUNT_OF(SENSES)};
const Choices RANDOM_TARGETING = {TARGETING, COUNT_OF(TARGETING)};
const Choices RANDOM_BODIES = {BODIES, COUNT_OF(BODIES)};
const Choices RANDOM_EFFECTS = {RULES, COUNT_OF(RULES)};
