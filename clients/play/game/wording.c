#include "game/wording.h"

#include "game/economy.h"

#include <SDL.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

Sentence sentence(const char *format, ...)
{
    Sentence made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    made.text[0] = (char)toupper((unsigned char)made.text[0]);
    return made;
}

Sentence words_of(const char *name)
{
    Sentence words;
    SDL_utf8strlcpy(words.text, name, sizeof words.text);
    for (char *gap = words.text; (gap = strchr(gap, '_'));) {
        *gap = ' ';
    }
    return words;
}

/* Adds one to a list, unless it is zero. */
static void add_figure(Sentence *list, const char *before, double figure, const char *after)
{
    if (figure > 0) {
        *list = sentence("%s%s%s%.7g%s", list->text, *list->text ? ", " : "", before,
                         round(figure * 100) / 100, after);
    }
}

static void add_amounts(Sentence *list, const Game *game, const char *verb,
                        const MusterValue *amounts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        add_figure(list, verb, amounts[i].amount,
                   sentence(" %s", words_of(game_var(game, amounts[i].index).name).text).text);
    }
}

Sentence describe_stats(const Game *game, const MusterType *type)
{
    Sentence list = {""};
    MusterEconomy economy = game_economy(game, type_index(game, type));
    if (economy.research >= 0) {
        return sentence("Research of %.3g s", (double)type->train_time / game->match.tick_rate);
    }
    if (type->flags & MUSTER_TYPE_ARMED) {
        list = sentence("%d damage every %.3g s", type->damage,
                        (double)type->cooldown / game->match.tick_rate);
        add_figure(&list, "range ", type->range, "");
        add_figure(&list, "splash ", type->splash, "");
    }
    add_figure(&list, "", type->flags & MUSTER_TYPE_UNTARGETABLE ? 0 : type->hp, " health");
    add_figure(&list, "armour ", type->armor, "");
    add_figure(&list, "speed ", type->footprint ? 0 : type->speed, "");
    add_amounts(&list, game, "carries ", economy.gathers, economy.gather_count);
    add_amounts(&list, game, "provides ", economy.provides, economy.provide_count);
    add_figure(&list, "built in ", (double)economy.build_time / game->match.tick_rate, " s");
    return list;
}

Sentence describe_limits(const Game *game, const MusterAbility *ability)
{
    Sentence list = {""};
    bool is_aimed = ability->flags & (MUSTER_ABILITY_AT_POINT | MUSTER_ABILITY_AT_UNIT);
    add_figure(&list, "range ", is_aimed ? ability->range : 0, "");
    add_figure(&list, "once in ", (double)ability->cooldown / game->match.tick_rate, " s");
    return list;
}

Sentence describe_lack(const Game *game, uint32_t type)
{
    MusterLack lack = {.size = sizeof lack};
    muster_lack(game->client, type, &lack);
    switch (lack.refusal) {
    case MUSTER_REFUSED_NO_GOLD:
    case MUSTER_REFUSED_CANNOT_PAY:
        return sentence("Not enough %s", words_of(game_var(game, lack.index).name).text);
    case MUSTER_REFUSED_NO_SUPPLY:
        return sentence("Needs more %s", words_of(game_var(game, lack.index).name).text);
    case MUSTER_REFUSED_NEEDS_TYPE:
        return sentence("Requires a finished %s", words_of(game_type_name(game, lack.index)).text);
    case MUSTER_REFUSED_NEEDS_STATUS:
        return sentence("Requires %s", words_of(game_effect(game, lack.index).name).text);
    case MUSTER_REFUSED_RESEARCHED:
        return sentence("Done or under way");
    default:
        return (Sentence){""};
    }
}

static Sentence describe_death(const Game *game)
{
    MusterEnding ending = {.size = sizeof ending};
    const char *name = "";
    uint32_t names = 0;
    for (uint32_t i = 0; muster_ending(game->client, i, &ending); i++) {
        names += *ending.unit != '\0';
        name = *ending.unit ? ending.unit : name;
        for (uint32_t team = 0; team < game->match.team_count; team++) {
            if (ending.left[team] != 0 || has_team(game->match.winners, team)) {
                continue;
            }
            Sentence unit = words_of(ending.unit);
            return team == game->match.team ? sentence("Your %s has fallen.", unit.text)
                                            : sentence("The last %s of team %s has fallen.",
                                                       unit.text, game_team(game, team).name);
        }
    }
    /* Fog hides an enemy's count. */
    return names == 1 ? sentence("The losers' last %s has fallen.", words_of(name).text)
                      : sentence("A vital unit has fallen.");
}

Sentence describe_ending(const Game *game)
{
    const MusterMatch *match = &game->match;
    const char *ending = match->ending;
    if (strcmp(ending, "unit_dies") == 0) {
        return describe_death(game);
    }
    if (strcmp(ending, "lives") == 0) {
        return game->own.lives != 0 ? sentence("The losers ran out of lives.")
               : match->wave > 0    ? sentence("You lost your last life in wave %u.", match->wave)
                                    : sentence("You lost your last life.");
    }
    if (strcmp(ending, "last_team_standing") == 0) {
        return sentence(game->own.defeated ? "You have no units left."
                                           : "One side is left standing.");
    }
    if (strcmp(ending, "waves_survived") == 0 || strcmp(ending, "time_limit") == 0) {
        return sentence(*ending == 'w' ? "Every wave was beaten." : "Time ran out.");
    }
    /* A rule that ends the match gives its reason with a `say` just before. */
    bool has_reason = *match->said && match->said_tick + 1 >= match->result_tick;
    return sentence("%s", has_reason ? match->said : "The match was ended.");
}
