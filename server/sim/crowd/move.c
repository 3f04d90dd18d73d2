/* A move is three passes over the rows where something stirs: load, steer, and push apart. */
#include "crowd/move.h"

static void choose_rows(CrowdIndex *index, bool (*wanted)(const CrowdIndex *, int))
{
    index->busy_rows.count = 0;
    for (int y = 0; y < index->row_count; y++) {
        if (wanted(index, y)) {
            ARRAY_PUSH(&index->busy_rows, (uint32_t)y);
        }
    }
}

static bool is_stale(const CrowdIndex *index, int y)
{
    Row *row = &index->rows[y];
    return row->unloaded || row->stirred || atomic_load_explicit(&row->poked, memory_order_relaxed);
}

static bool has_movers(const CrowdIndex *index, int y)
{
    return index->rows[y].longest_step > 0;
}

static bool is_near_a_stir(const CrowdIndex *index, int y)
{
    return index->rows[y].count > 0 && stirred_near(index, y) != 0;
}

static const Kernels *best_kernels(void)
{
#ifdef CROWD_HAS_AVX2
    if (__builtin_cpu_supports("avx2")) {
        return &crowd_kernels_avx2;
    }
#endif
    return &crowd_kernels_portable;
}

void crowd_search(const SimWorld *world, CrowdSearch what, CrowdVisitor *visit, void *context)
{
    best_kernels()->search(world->crowd.index, what, visit, context);
}

float crowd_standing_area(const SimWorld *world, CrowdCensus what)
{
    return best_kernels()->standing_area(world->crowd.index, what);
}

bool crowd_is_covered(const SimWorld *world, CrowdCensus what)
{
    return best_kernels()->is_covered(world->crowd.index, what);
}

void crowd_move(SimWorld *world)
{
    CrowdIndex *index = world->crowd.index;
    const Kernels *kernels = best_kernels();
    crowd_sort(world);

    choose_rows(index, is_stale);
    crowd_run_rows(world, kernels->load_row);
    choose_rows(index, has_movers);
    crowd_run_rows(world, kernels->steer_row);
    choose_rows(index, is_near_a_stir);
    crowd_run_rows(world, kernels->push_row);
    index->unsorted = index->busy_rows.count > 0;
}
