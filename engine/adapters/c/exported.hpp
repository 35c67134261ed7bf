// Includes the C header for the code that defines it.
#pragma once

#if defined(_WIN32)
#define PLOTPROOF_API __declspec(dllexport)
#elif defined(__EMSCRIPTEN__)
#define PLOTPROOF_API __attribute__((used, visibility("default")))
#else
#define PLOTPROOF_API __attribute__((visibility("default")))
#endif

#include <plotproof.h>
