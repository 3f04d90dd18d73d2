#include "fight.h"

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

Scene *fight_open(Fight fight)
{
    return scene_open("{'seed':%u,'map':{'%s':[%s]},"
                      "'teams':[{'name':'blue','seats':1,'lives':20,'gold':100},{'name':'red'}],"
                      "'types':{" FIGHT_TYPES "%s},'routes':{%s},'units':[%s],'script':[%s],%s}",
                      fight.seed, fight.rows ? "rows" : "size", fight.rows ? fight.rows : "60,40",
                      or_nothing(fight.types), or_nothing(fight.routes), or_nothing(fight.units),
                      or_nothing(fight.script), or_nothing(fight.more));
}
