#if defined(__GNUC__)
#define SPV_DECODER_INLINE_ static inline __attribute__((always_inline, unused))
#define SPV_DECODER_STATIC_ static inline __attribute__((unused))
#define SPV_DECODER_NOINLINE_ static __attribute__((noinline))
#define SPV_DECODER_UNLIKELY_(condition) __builtin_expect(!!(condition), 0)
#else
#define SPV_DECODER_INLINE_ static inline
#define SPV_DECODER_STATIC_ static inline
#define SPV_DECODER_NOINLINE_ static
#define SPV_DECODER_UNLIKELY_(condition) (condition)
#endif

#ifdef __cplusplus
#define SPV_DECODER_CAST_(type, value) static_cast<type>(value)
#else
#define SPV_DECODER_CAST_(type, value) ((type)(value))
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define SPV_DECODER_NULL_ nullptr
#else
#define SPV_DECODER_NULL_ NULL
#endif
