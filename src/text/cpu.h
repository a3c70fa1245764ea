/* The one place that chooses vector code. */
#ifndef VB_TEXT_CPU_H
#define VB_TEXT_CPU_H

#if defined(__x86_64__) && __STDC_HOSTED__
#define VB_HAVE_AVX2 1
/* Marks a function that may only run when vb_cpu() is VB_CPU_AVX2. */
#define VB_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))
#elif defined(__aarch64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && __STDC_HOSTED__
#define VB_HAVE_NEON 1
#endif

typedef enum vb_cpu_kind { VB_CPU_PORTABLE = 1, VB_CPU_AVX2, VB_CPU_NEON } vb_cpu_kind;

/* The best kernels that this processor runs, or the portable ones if $VERBETE_CPU is "portable". */
vb_cpu_kind vb_cpu(void);

#endif
