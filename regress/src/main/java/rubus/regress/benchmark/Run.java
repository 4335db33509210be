package rubus.regress.benchmark;

import java.util.Arrays;

/// What the clients saw of some seconds of transactions.
///
/// @param rate transactions a second
/// @param micros the latencies of all the transactions, or of a random sample
record Run(double rate, long[] micros) {
    Run {
        Arrays.sort(micros);
    }

    /// The latency in milliseconds that this share of the transactions did not exceed.
    double latency(double share) {
        return (double) micros[(int) Math.ceil(share * micros.length) - 1] / 1000;
    }
}
