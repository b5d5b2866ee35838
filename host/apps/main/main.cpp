#include "host/apps/cli/program.hpp"

int main(int argc, char** argv) { return sortie::cli::run_program(argc, argv); }
