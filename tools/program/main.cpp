#include "tools/cli/dispatch.hpp"
#include "tools/program/program.hpp"

int main(int argc, char** argv) {
    return plotproof::tools::run_process(plotproof::tools::plotproof_program, argc, argv);
}
