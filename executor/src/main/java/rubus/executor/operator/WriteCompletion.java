package rubus.executor.operator;

import rubus.storage.vector.Batch;

/// Once a statement has given all its rows, runs a write in its WITH clause that nothing has read.
final class WriteCompletion extends Transform {
    private final Spool write;

    WriteCompletion(Spool write) {
        this.write = write;
    }

    @Override
    Batch apply(Batch input) {
        return input;
    }

    @Override
    public void finish() {
        write.start();
    }
}
