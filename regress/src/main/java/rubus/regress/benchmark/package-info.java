/// The benchmarks that `bin/benchmark` runs. Each starts its own servers, with fsync on, and checks their answers.
///
/// Begin with [Benchmark].
@NullMarked
package rubus.regress.benchmark;

import org.jspecify.annotations.NullMarked;
