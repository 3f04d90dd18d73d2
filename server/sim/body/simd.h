/*
 * Vectors with a body, or a pair of bodies, in each lane. A body meets its neighbours in the
 * index's order, and those out of range add exactly zero, so the width changes no bit of the
 * result.
 */
#pragma once

#include "bit_lists.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#define LANE_COUNT 8
#define FOR_THIS_BUILD(name) name##_avx2
#else
#define LANE_COUNT 4
#define FOR_THIS_BUILD(name) name##_portable
#endif

/* Unrolled, which keeps what it gathers in registers. */
#define EACH_LANE(lane) \
    _Pragma("GCC unroll 8") for (uint32_t lane = 0; (lane) < LANE_COUNT; (lane)++)

typedef float Lanes __attribute__((vector_size(4 * LANE_COUNT)));
/* Comparisons give these: all ones in a lane for true. */
typedef int32_t LaneBits __attribute__((vector_size(4 * LANE_COUNT)));

typedef uint32_t LaneWords __attribute__((vector_size(4 * LANE_COUNT)));
typedef uint16_t LaneHalves __attribute__((vector_size(4 * LANE_COUNT)));

/* The first four floats of a row for each lane. */
typedef struct Quad {
    Lanes a, b, c, d;
} Quad;

static inline Lanes lanes_all(float value)
{
    return value - (Lanes){0};
}

/* Each lane's own number. */
static inline LaneBits lanes_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    LaneBits lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

static inline Lanes lanes_load(const float *from)
{
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline LaneBits lanes_load_bits(const uint32_t *from)
{
    LaneBits bits;
    memcpy(&bits, from, sizeof bits);
    return bits;
}

static inline void lanes_store_bits(uint32_t *to, LaneBits bits)
{
    memcpy(to, &bits, sizeof bits);
}

static inline void lanes_store(float *to, Lanes lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

/* The value where the test holds, and zero elsewhere. */
static inline Lanes lanes_if(LaneBits test, Lanes value)
{
    return (Lanes)(test & (LaneBits)value);
}

static inline Lanes lanes_abs(Lanes value)
{
    return (Lanes)((LaneBits)value & INT32_MAX);
}

/* For a value that is not negative. */
static inline Lanes lanes_with_sign_of(Lanes value, Lanes sign)
{
    return (Lanes)((LaneBits)value ^ ((LaneBits)sign & INT32_MIN));
}

/* x86's own minimum and maximum are exactly the comparison and choice of the general case. */
#ifdef __AVX2__
#include <immintrin.h>

static inline Lanes lanes_choose(LaneBits test, Lanes yes, Lanes no)
{
    return _mm256_blendv_ps(no, yes, (Lanes)test);
}

static inline Lanes lanes_min(Lanes a, Lanes b)
{
    return _mm256_min_ps(a, b);
}

static inline Lanes lanes_max(Lanes a, Lanes b)
{
    return _mm256_max_ps(a, b);
}

static inline Lanes lanes_sqrt(Lanes value)
{
    return _mm256_sqrt_ps(value);
}

/* One bit for each lane, the first lane's lowest. */
static inline unsigned lanes_mask(LaneBits test)
{
    return (unsigned)_mm256_movemask_ps((Lanes)test);
}

static inline Quad lanes_transpose(const void *const *rows)
{
    Lanes r0 = _mm256_loadu2_m128(rows[4], rows[0]), r1 = _mm256_loadu2_m128(rows[5], rows[1]);
    Lanes r2 = _mm256_loadu2_m128(rows[6], rows[2]), r3 = _mm256_loadu2_m128(rows[7], rows[3]);
    Lanes ab01 = _mm256_unpacklo_ps(r0, r1), cd01 = _mm256_unpackhi_ps(r0, r1);
    Lanes ab23 = _mm256_unpacklo_ps(r2, r3), cd23 = _mm256_unpackhi_ps(r2, r3);
    return (Quad){_mm256_shuffle_ps(ab01, ab23, 0x44), _mm256_shuffle_ps(ab01, ab23, 0xee),
                  _mm256_shuffle_ps(cd01, cd23, 0x44), _mm256_shuffle_ps(cd01, cd23, 0xee)};
}

static inline void lanes_untranspose(void *const *rows, Quad quad)
{
    Lanes ab01 = _mm256_unpacklo_ps(quad.a, quad.b), ab23 = _mm256_unpackhi_ps(quad.a, quad.b);
    Lanes cd01 = _mm256_unpacklo_ps(quad.c, quad.d), cd23 = _mm256_unpackhi_ps(quad.c, quad.d);
    _mm256_storeu2_m128(rows[4], rows[0], _mm256_shuffle_ps(ab01, cd01, 0x44));
    _mm256_storeu2_m128(rows[5], rows[1], _mm256_shuffle_ps(ab01, cd01, 0xee));
    _mm256_storeu2_m128(rows[6], rows[2], _mm256_shuffle_ps(ab23, cd23, 0x44));
    _mm256_storeu2_m128(rows[7], rows[3], _mm256_shuffle_ps(ab23, cd23, 0xee));
}

static inline LaneWords lanes_widen(const uint8_t *bytes)
{
    return (LaneWords)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
}

/* The sum of the squares of each lane's signed halves. */
static inline LaneWords lanes_square_halves(LaneHalves halves)
{
    return (LaneWords)_mm256_madd_epi16((__m256i)halves, (__m256i)halves);
}

static inline LaneWords lanes_min_words(LaneWords a, LaneWords b)
{
    return (LaneWords)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

#else
static inline LaneWords lanes_widen(const uint8_t *bytes)
{
    return (LaneWords){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static inline LaneWords lanes_square_halves(LaneHalves halves)
{
    LaneBits low = (LaneBits)((LaneWords)halves << 16) >> 16, high = (LaneBits)halves >> 16;
    return (LaneWords)(low * low) + (LaneWords)(high * high);
}

static inline LaneWords lanes_min_words(LaneWords a, LaneWords b)
{
    return b ^ ((a ^ b) & (LaneWords)(a < b));
}

static inline void lanes_untranspose(void *const *rows, Quad quad)
{
    EACH_LANE (lane) {
        lanes_store(rows[lane], (Lanes){quad.a[lane], quad.b[lane], quad.c[lane], quad.d[lane]});
    }
}

static inline Quad lanes_transpose(const void *const *rows)
{
    Lanes r0 = lanes_load(rows[0]), r1 = lanes_load(rows[1]);
    Lanes r2 = lanes_load(rows[2]), r3 = lanes_load(rows[3]);
    return (Quad){{r0[0], r1[0], r2[0], r3[0]},
                  {r0[1], r1[1], r2[1], r3[1]},
                  {r0[2], r1[2], r2[2], r3[2]},
                  {r0[3], r1[3], r2[3], r3[3]}};
}

static inline Lanes lanes_choose(LaneBits test, Lanes yes, Lanes no)
{
    return (Lanes)((test & (LaneBits)yes) | (~test & (LaneBits)no));
}

static inline Lanes lanes_min(Lanes a, Lanes b)
{
    return lanes_choose(a < b, a, b);
}

static inline Lanes lanes_max(Lanes a, Lanes b)
{
    return lanes_choose(a > b, a, b);
}

static inline Lanes lanes_sqrt(Lanes value)
{
    return (Lanes){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}

static inline unsigned lanes_mask(LaneBits test)
{
    return (unsigned)((test[0] & 1) | (test[1] & 2) | (test[2] & 4) | (test[3] & 8));
}
#endif

/*
 * Lists `first + stride * lane` for each lane in the mask, and returns the list's new end. It
 * writes a whole vector, so that it need not branch.
 */
static inline uint32_t *lanes_list(uint32_t *end, unsigned mask, uint32_t first, uint32_t stride)
{
    LaneWords entries = lanes_widen((const uint8_t *)&bit_lists[mask]) * stride + first;
    memcpy(end, &entries, sizeof entries);
    return end + __builtin_popcount(mask);
}

/* The rows are `stride` bytes apart. */
static inline Quad quad_load(const void *first, size_t stride)
{
    const void *rows[LANE_COUNT];
    EACH_LANE (lane) {
        rows[lane] = (const char *)first + lane * stride;
    }
    return lanes_transpose(rows);
}

static inline void quad_store(void *first, size_t stride, Quad quad)
{
    void *rows[LANE_COUNT];
    EACH_LANE (lane) {
        rows[lane] = (char *)first + lane * stride;
    }
    lanes_untranspose(rows, quad);
}

/* From a table of four-byte entries. */
static inline LaneBits lanes_look_up_words(const void *table, const uint32_t *at)
{
    LaneBits words;
    EACH_LANE (lane) {
        int32_t word;
        memcpy(&word, (const char *)table + sizeof word * at[lane], sizeof word);
        words[lane] = word;
    }
    return words;
}

static inline Lanes lanes_positive(Lanes value)
{
    return lanes_max(value, lanes_all(0));
}

static inline Lanes lanes_clamp(Lanes value, float low, float high)
{
    return lanes_min(lanes_max(value, lanes_all(low)), lanes_all(high));
}

static inline float lanes_largest(Lanes values)
{
    float largest = values[0];
    for (int lane = 1; lane < LANE_COUNT; lane++) {
        largest = values[lane] > largest ? values[lane] : largest;
    }
    return largest;
}
