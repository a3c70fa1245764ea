#include "text/cpu.h"

#if defined(VB_HAVE_AVX2) || defined(VB_HAVE_NEON)
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef VB_HAVE_AVX2
static vb_cpu_kind best_kernels(void) {
    __builtin_cpu_init();
    /* Every processor with these has POPCNT and LZCNT too. */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                   __builtin_cpu_supports("bmi2")
               ? VB_CPU_AVX2
               : VB_CPU_PORTABLE;
}
#else
static vb_cpu_kind best_kernels(void) {
    return VB_CPU_NEON;
}
#endif

vb_cpu_kind vb_cpu(void) {
    static _Atomic vb_cpu_kind chosen;
    vb_cpu_kind kind = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (!kind) {
        const char *wanted = getenv("VERBETE_CPU");
        kind = wanted && strcmp(wanted, "portable") == 0 ? VB_CPU_PORTABLE : best_kernels();
        atomic_store_explicit(&chosen, kind, memory_order_relaxed);
    }
    return kind;
}
#else
vb_cpu_kind vb_cpu(void) {
    return VB_CPU_PORTABLE;
}
#endif
