package rubus.regress.benchmark;

import java.io.IOException;
import rubus.regress.client.Endpoint;

/// Short transactions that each client sends one after another, without a pause.
interface Workload {
    String name();

    /// Fails if any transaction does.
    Run run(Endpoint server, int clients, int seconds) throws IOException;
}
