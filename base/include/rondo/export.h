// RONDO_API marks what a shared build exports. Everything else is hidden.
#pragma once

#if !defined(RONDO_SHARED)
#define RONDO_API
#elif !defined(_WIN32)
#define RONDO_API __attribute__((visibility("default")))
#elif defined(RONDO_BUILDING)
#define RONDO_API __declspec(dllexport)
#else
// No data is exported, and an import library resolves functions without dllimport.
#define RONDO_API
#endif
