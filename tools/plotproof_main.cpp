#include "tools/cli/dispatch.hpp"

int main(int argc, char** argv) { return plotproof::tools::run_process(nullptr, argc, argv); }
