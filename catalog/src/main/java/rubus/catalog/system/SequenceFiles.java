package rubus.catalog.system;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import rubus.catalog.schema.TableDefinition;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.RelationFile;
import rubus.storage.sequence.SequenceCounter;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;

/// The counters of one database's sequences, which outlive their descriptors. Any thread may use it.
final class SequenceFiles {
    private final StorageEngine engine;
    private final int database;
    private final Map<Integer, SequenceCounter> byNode = new ConcurrentHashMap<>();

    SequenceFiles(StorageEngine engine, int database) {
        this.engine = engine;
        this.database = database;
    }

    /// The counter of a sequence on which the caller holds a lock.
    SequenceCounter counter(TableDefinition sequence) {
        return byNode.computeIfAbsent(
                sequence.fileNode(),
                node -> new SequenceCounter(
                        engine,
                        new RelationFile(RelationFile.COORDINATOR, database, node),
                        !sequence.relation().namespace().isTemporary()));
    }

    void create(Transaction transaction, TableDefinition sequence, long value, boolean isUsed) {
        transaction.addListener(new TransactionListener() {
            @Override
            public void aborted() {
                byNode.remove(sequence.fileNode());
            }
        });
        counter(sequence).create(transaction, value, isUsed);
    }

    void drop(Transaction transaction, TableDefinition sequence) {
        counter(sequence).drop(transaction);
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                byNode.remove(sequence.fileNode());
            }
        });
    }

    void releaseReserves() {
        byNode.values().forEach(SequenceCounter::releaseReserve);
    }
}
