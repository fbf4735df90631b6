/* What differs between C compilers, and helpers that every file uses. */
#ifndef DXF_BASE_COMPILER_H
#define DXF_BASE_COMPILER_H

#include <stdint.h>

#if defined(__MINGW32__)
#define DXF_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define DXF_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define DXF_PRINTF(text, first)
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define DXF_ALWAYS_INLINE static __forceinline
#define DXF_NEVER_INLINE static __declspec(noinline)
#define DXF_LIKELY(condition) (condition)
#define DXF_COLD
#else
#define DXF_ALWAYS_INLINE static inline __attribute__((always_inline))
#define DXF_NEVER_INLINE static __attribute__((noinline))
#define DXF_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DXF_COLD __attribute__((cold))
#endif

/* `bits` must not be zero. */
static inline unsigned dxf_lowest_bit(uint64_t bits)
{
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
#else
    return (unsigned)__builtin_ctzll(bits);
#endif
}

/* A function that is marked for a width of vectors may be called only where the processor has it.
 * On Windows, GCC does not align the stack for them. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define DXF_HAS_VECTORS
#define DXF_FOR_256_BITS __attribute__((target("avx2")))
#define DXF_FOR_512_BITS __attribute__((target("avx512f")))
#endif

#define DXF_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DXF_BIT(index) ((uint64_t)1 << (index))
#define DXF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DXF_MAX(a, b) ((a) > (b) ? (a) : (b))

/* An index that refers to nothing. */
#define DXF_NONE UINT32_MAX

#endif
