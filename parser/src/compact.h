// RONDO_COMPACT marks a function whose size matters more than its speed.
#pragma once

#if defined(__GNUC__)
#define RONDO_COMPACT [[gnu::cold]]
#else
#define RONDO_COMPACT
#endif
