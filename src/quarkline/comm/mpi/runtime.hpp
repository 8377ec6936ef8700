#pragma once

#include <mpi.h>

#include <chrono>
#include <span>

namespace quarkline {

/// Whether MPI is initialised and not yet finalised.
bool mpi_running();

/// Initialises MPI, and arranges to finalise it at exit in a way that cannot hang after a failure.
void start_mpi();

/// Makes the process leave without waiting long for the other ranks.
void note_failure();

/// Waits for requests without minding failures. Returns whether they completed in time.
bool complete_within(std::span<MPI_Request> requests, std::chrono::duration<double> limit);

}  // namespace quarkline
