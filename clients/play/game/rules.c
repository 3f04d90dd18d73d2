#include "game/rules.h"

#include "common/hash.h"
#include "common/integer.h"

enum {
    UNBOUNDED = 1000000000,
    MAX_SHOWN_VARS = 32
};

void price_add(Price *price, const MusterValue *parts, uint32_t count)
{
    for (uint32_t added = 0; added < count; added++) {
        const MusterValue *part = &parts[added];
        uint32_t i = 0;
        while (i < price->count && price->parts[i].index != part->index) {
            i++;
        }
        if (i < price->count) {
            price->parts[i].amount =
                (int32_t)fmin((double)price->parts[i].amount + part->amount, INT32_MAX);
        } else if (i < MAX_PRICE_PARTS && part->amount != 0) {
            price->parts[price->count++] = *part;
        }
    }
}

MusterVar game_var(const Game *game, uint32_t index)
{
    MusterVar var = {.size = sizeof var, .name = ""};
    muster_var(game->client, index, &var);
    return var;
}

MusterEffect game_effect(const Game *game, uint32_t index)
{
    MusterEffect effect = {.size = sizeof effect, .name = ""};
    muster_effect(game->client, index, &effect);
    return effect;
}

MusterAbility game_ability(const Game *game, uint32_t index)
{
    MusterAbility ability = {.size = sizeof ability, .name = "", .description = ""};
    muster_ability(game->client, index, &ability);
    return ability;
}

MusterDetails game_details(const Game *game, uint32_t id)
{
    MusterDetails details = {.size = sizeof details};
    static MusterValue shown[MAX_SHOWN_VARS];
    muster_details(game->client, id, &details);
    uint32_t count = 0;
    for (uint32_t i = 0; i < details.var_count && count < MAX_SHOWN_VARS; i++) {
        MusterVar var = game_var(game, details.vars[i].index);
        shown[count] = details.vars[i];
        count += !var_is_private(&var);
    }
    details.vars = shown;
    details.var_count = count;
    return details;
}

bool var_is_bounded(const MusterVar *var)
{
    return var->max < UNBOUNDED && var->max > var->min;
}

float var_fraction(const MusterVar *var, int32_t amount)
{
    return (float)(((double)amount - var->min) / ((double)var->max - var->min));
}

Colour usual_colour(const char *name)
{
    static const struct {
        const char *words[6];
        Colour colour;
    } USUAL[] = {
        {{"chill", "slow", "frost", "froz", "mana"}, 0x6cc4ffffu},
        {{"poison", "venom", "acid", "plague"}, 0x9be33fffu},
        {{"burn", "fire", "rage", "blast", "alert"}, 0xff8a3dffu},
        {{"stun", "haste", "energy", "gold"}, 0xffe45effu},
        {{"heal", "potion", "blood", "bleed", "alarm"}, 0xff6b7dffu},
        {{"xp", "gem", "level"}, 0xc89bffffu},
        {{"wood", "lumber"}, 0xc9965affu},
        {{"shield", "armor", "stone"}, 0xd5dde8ffu},
    };
    for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
        for (const char *const *word = USUAL[i].words; *word; word++) {
            if (strstr(name, *word)) {
                return USUAL[i].colour;
            }
        }
    }
    return 0;
}

Colour colour_for_name(const char *name)
{
    Colour usual = usual_colour(name);
    static const Colour OTHERS[] = {0x4fe3dbffu, 0xff8fcbffu, 0xb9c4ffffu, 0xffc38affu,
                                    0xa8f0b8ffu};
    return usual ? usual : OTHERS[hash_bytes(0, name, strlen(name)) % COUNT_OF(OTHERS)];
}
