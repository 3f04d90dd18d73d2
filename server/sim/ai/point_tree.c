/* The points are sorted along a Hilbert curve, and each leaf holds a run of them. */
#include "point_tree.h"

#include "common/sort.h"

enum {
    LEAF_POINTS = 8,
    CURVE_STEPS = 65535 /* across all the points, so that it tells apart even those of a heap */
};

typedef struct TreeBox {
    Vec2 low, high;
    double least_strength;
} TreeBox;

static const TreeBox EMPTY_BOX = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, INFINITY};

void point_tree_clear(PointTree *tree)
{
    tree->added.count = 0;
}

void point_tree_add(PointTree *tree, TreePoint point)
{
    ARRAY_PUSH(&tree->added, point);
}

/* How far along a Hilbert curve a point is. Each step turns the rest to suit its quadrant. */
static inline uint32_t curve_place(uint32_t x, uint32_t y)
{
    uint32_t place = 0;
#pragma GCC unroll 16
    for (int bit = 15; bit >= 0; bit--) {
        uint32_t right = x >> bit & 1, down = y >> bit & 1;
        place = place << 2 | (3 * right ^ down);
        uint32_t flip = -(right & ~down), swap = (x ^ y) & (down - 1);
        x ^= flip ^ swap;
        y ^= flip ^ swap;
    }
    return place;
}

static TreeBox box_union(TreeBox a, TreeBox b)
{
    return (TreeBox){vec2(float_min(a.low.x, b.low.x), float_min(a.low.y, b.low.y)),
                     vec2(float_max(a.high.x, b.high.x), float_max(a.high.y, b.high.y)),
                     a.least_strength < b.least_strength ? a.least_strength : b.least_strength};
}

static void sort_points(PointTree *tree)
{
    uint32_t count = tree->points.count = tree->added.count;
    ARRAY_RESERVE(&tree->points, count + 1);
    ARRAY_RESERVE(&tree->keys, 2 * count + 1);
    uint64_t *keys = tree->keys.items;
    TreeBox all = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        Vec2 at = tree->added.items[i].at;
        all = box_union(all, (TreeBox){at, at, 0});
    }
    float scale = CURVE_STEPS / (float_max(all.high.x - all.low.x, all.high.y - all.low.y) + 0.01f);
    for (uint32_t i = 0; i < count; i++) {
        Vec2 at = vec2_scale(vec2_sub(tree->added.items[i].at, all.low), scale);
        keys[i] = (uint32_t)at.x << 16 | (uint32_t)at.y;
    }
    /* By itself, so that it is done in vectors. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t point = (uint32_t)keys[i];
        keys[i] = (uint64_t)curve_place(point >> 16, point & UINT16_MAX) << 32 | i;
    }
    sort_keys(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++) {
        tree->points.items[i] = tree->added.items[sort_key_index(keys[i])];
    }
}

static TreeBox leaf_box(const PointTree *tree, uint32_t leaf)
{
    TreeBox box = EMPTY_BOX;
    uint32_t end = u32_min((leaf + 1) * LEAF_POINTS, tree->points.count);
    for (uint32_t i = leaf * LEAF_POINTS; i < end; i++) {
        TreePoint point = tree->points.items[i];
        box = box_union(box, (TreeBox){point.at, point.at, point.strength});
    }
    return box;
}

/* Returns the box of all that is under it. */
static TreeBox build_node(PointTree *tree, uint32_t number)
{
    if (number >= tree->nodes.count) {
        return leaf_box(tree, number - tree->nodes.count);
    }
    TreeNode *node = &tree->nodes.items[number];
    TreeBox whole = EMPTY_BOX;
    for (uint32_t i = 0; i < TREE_BRANCHES; i++) {
        TreeBox box = build_node(tree, TREE_BRANCHES * number + 1 + i);
        node->left[i] = box.low.x;
        node->right[i] = box.high.x;
        node->top[i] = box.low.y;
        node->bottom[i] = box.high.y;
        node->least_strength[i] = box.least_strength;
        whole = box_union(whole, box);
    }
    return whole;
}

void point_tree_build(PointTree *tree)
{
    sort_points(tree);
    uint32_t nodes = 1;
    for (uint32_t leaves = TREE_BRANCHES; leaves * LEAF_POINTS < tree->points.count;
         leaves *= TREE_BRANCHES) {
        nodes += leaves;
    }
    ARRAY_RESERVE(&tree->nodes, nodes);
    tree->nodes.count = nodes;
    build_node(tree, 0);
}

typedef struct TreeSearch {
    const PointTree *tree;
    Vec2 centre;
    CrowdVisitor *visit;
    TreeReach *reach;
    void *context;
    float limit;
} TreeSearch;

/* The nearest goes first, since for many visitors it settles the leaf. */
static void search_leaf(TreeSearch *search, uint32_t leaf)
{
    const TreePoint *points = search->tree->points.items + (size_t)leaf * LEAF_POINTS;
    uint32_t count = u32_min(search->tree->points.count - leaf * LEAF_POINTS, LEAF_POINTS);
    uint32_t nearest = 0;
    float distances[LEAF_POINTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        distances[i] = vec2_distance_squared(points[i].at, search->centre);
        nearest = distances[i] < distances[nearest] ? i : nearest;
    }
    for (uint32_t turn = 0; turn < count && distances[nearest] <= search->limit; turn++) {
        uint32_t i = turn == 0 ? nearest : turn == nearest ? 0 : turn;
        if (distances[i] <= search->limit) {
            search->limit =
                search->visit(search->context, points[i].slot, distances[i], search->limit);
        }
    }
}

static inline void put_in_order(uint32_t *a, uint32_t *b)
{
    uint32_t least = u32_min(*a, *b);
    *b = u32_max(*a, *b);
    *a = least;
}

/*
 * The squared gap to each branch's box, the nearest first, with the branch in place of its last two
 * bits. None is more than that of a point inside, however the floats round.
 */
static inline void rank_branches(const TreeNode *node, Vec2 at, uint32_t ranks[TREE_BRANCHES])
{
    float gaps[TREE_BRANCHES];
    for (int i = 0; i < TREE_BRANCHES; i++) {
        float dx = at.x - float_clamp(at.x, node->left[i], node->right[i]);
        float dy = at.y - float_clamp(at.y, node->top[i], node->bottom[i]);
        gaps[i] = dx * dx + dy * dy;
    }
    memcpy(ranks, gaps, sizeof gaps);
    for (uint32_t i = 0; i < TREE_BRANCHES; i++) {
        ranks[i] = ranks[i] - ranks[i] % TREE_BRANCHES + i;
    }
    put_in_order(&ranks[0], &ranks[1]);
    put_in_order(&ranks[2], &ranks[3]);
    put_in_order(&ranks[0], &ranks[2]);
    put_in_order(&ranks[1], &ranks[3]);
    put_in_order(&ranks[1], &ranks[2]);
}

static bool is_in_reach(const TreeSearch *search, double strength, float gap)
{
    float reach = search->reach(search->context, strength);
    return reach >= 0 && gap <= reach * reach;
}

static void search_node(TreeSearch *search, uint32_t number)
{
    const TreeNode *node = &search->tree->nodes.items[number];
    uint32_t ranks[TREE_BRANCHES], first_leaf = search->tree->nodes.count;
    rank_branches(node, search->centre, ranks);
    for (int i = 0; i < TREE_BRANCHES; i++) {
        uint32_t branch = ranks[i] % TREE_BRANCHES, bits = ranks[i] - branch;
        float gap;
        memcpy(&gap, &bits, sizeof gap);
        if (gap > search->limit) {
            return;
        }
        if (search->reach && !is_in_reach(search, node->least_strength[branch], gap)) {
            continue;
        }
        uint32_t next = TREE_BRANCHES * number + 1 + branch;
        if (next < first_leaf) {
            search_node(search, next);
        } else {
            search_leaf(search, next - first_leaf);
        }
    }
}

void point_tree_search(const PointTree *tree, Vec2 centre, float radius, CrowdVisitor *visit,
                       TreeReach *reach, void *context)
{
    search_node(&(TreeSearch){tree, centre, visit, reach, context, radius * radius}, 0);
}

void point_tree_release(PointTree *tree)
{
    free(tree->added.items);
    free(tree->points.items);
    free(tree->keys.items);
    free(tree->nodes.items);
}
