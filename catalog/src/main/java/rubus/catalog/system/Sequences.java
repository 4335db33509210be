package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.SEQUENCE_GENERATOR_LIMIT_EXCEEDED;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.sequence.SequenceCounter;
import rubus.storage.sequence.SequenceSteps;
import rubus.storage.transaction.TransactionListener;

/// One session's use of sequences: the values that it has taken, and those that it has cached. No rollback undoes any
/// of it.
public final class Sequences {
    private final FunctionContext session;
    private final SessionCatalog catalog;
    private final Map<Integer, Use> uses = new HashMap<>();

    /// The sequence of the latest [#next].
    private @Nullable Use latest;

    /// It listens for the end of the (sub)transaction that locked the sequence.
    private static final class Use implements TransactionListener {
        TableDefinition sequence;
        SequenceCounter counter;
        boolean isLocked;
        long catalogVersion;

        /// The role that was last found to be allowed to take values; 0 if there is none.
        int drawingRole;

        boolean hasValue;
        long value;

        /// The last of the cached values, which is `value` if none is left.
        long cachedUpTo;

        Use(TableDefinition sequence, SequenceCounter counter) {
            this.sequence = sequence;
            this.counter = counter;
        }

        SequenceDefinition declared() {
            return requireNonNull(sequence.sequence());
        }

        String quotedName() {
            return "\"" + sequence.relation().name() + "\"";
        }

        @Override
        public void committed() {
            isLocked = false;
        }

        @Override
        public void aborted() {
            isLocked = false;
        }
    }

    Sequences(FunctionContext session, SessionCatalog catalog) {
        this.session = session;
        this.catalog = catalog;
    }

    public static Sequences of(FunctionContext session) {
        return SessionCatalog.of(session).sequences();
    }

    public long next(int oid) {
        Use use = open(oid);
        if (use.drawingRole != session.roleOid()) {
            permitDrawing(use);
        }
        requireWritable(use, "nextval()");
        SequenceDefinition declared = use.declared();
        if (use.value != use.cachedUpTo) {
            use.value += declared.steps().increment();
        } else {
            SequenceCounter.Grant grant = use.counter.take(declared.steps(), declared.cache());
            if (grant == null) {
                throw exhausted(use);
            }
            use.value = grant.first();
            use.cachedUpTo = grant.last();
        }
        use.hasValue = true;
        latest = use;
        return use.value;
    }

    /// The value that this session last took from a sequence.
    public long current(int oid) {
        Use use = open(oid);
        require(use, Privilege.USAGE, Privilege.SELECT);
        if (!use.hasValue) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "currval of sequence " + use.quotedName() + " is not yet defined in this session");
        }
        return use.value;
    }

    /// The [#current] value of the sequence that this session last took one from.
    public long last() {
        if (latest == null || catalog.relation(latest.sequence.oid()) == null) {
            throw new SqlException(OBJECT_NOT_IN_PREREQUISITE_STATE, "lastval is not yet defined in this session");
        }
        require(latest, Privilege.USAGE, Privilege.SELECT);
        return latest.value;
    }

    public void set(int oid, long value, boolean isUsed) {
        Use use = open(oid);
        require(use, Privilege.UPDATE);
        requireWritable(use, "setval()");
        SequenceSteps steps = use.declared().steps();
        if (value < steps.minimum() || value > steps.maximum()) {
            throw new SqlException(
                    NUMERIC_VALUE_OUT_OF_RANGE,
                    "setval: value " + value + " is out of bounds for sequence " + use.quotedName() + " ("
                            + steps.minimum() + ".." + steps.maximum() + ")");
        }
        use.counter.set(value, isUsed);
        if (isUsed) {
            use.value = value;
            use.hasValue = true;
        }
        use.cachedUpTo = use.value;
    }

    /// The last value that any session has taken; null if there is none.
    public @Nullable Long lastHandedOut(int oid) {
        Use use = open(oid);
        require(use, Privilege.USAGE, Privilege.SELECT);
        SequenceCounter.State state = use.counter.state();
        return state.isUsed() ? state.value() : null;
    }

    /// The state of a sequence on which the caller holds a lock.
    public SequenceCounter.State state(TableDefinition sequence) {
        return catalog.shared().sequences().counter(sequence).state();
    }

    /// Forgets everything, as DISCARD SEQUENCES asks.
    public void discard() {
        uses.clear();
        latest = null;
    }

    private Use open(int oid) {
        Use use = latest != null && latest.sequence.oid() == oid ? latest : uses.get(oid);
        return use != null && use.isLocked && use.catalogVersion == catalog.version() ? use : lock(oid);
    }

    private Use lock(int oid) {
        long version = catalog.version();
        TableDescriptor table = catalog.table(oid, LockMode.ROW_EXCLUSIVE);
        if (table == null || table.kind() != RelationKind.SEQUENCE) {
            Relation other = catalog.relation(oid);
            throw other != null
                    ? new SqlException(WRONG_OBJECT_TYPE, "\"" + other.name() + "\" is not a sequence")
                    : new SqlException(
                            UNDEFINED_TABLE, "could not open relation with OID " + Integer.toUnsignedString(oid));
        }
        SequenceCounter counter = catalog.shared().sequences().counter(table.definition());
        Use use = uses.computeIfAbsent(oid, _ -> new Use(table.definition(), counter));
        if (use.counter != counter) {
            use.counter = counter;
            use.cachedUpTo = use.value;
        }
        use.sequence = table.definition();
        use.catalogVersion = version;
        use.drawingRole = 0;
        if (!use.isLocked) {
            use.isLocked = true;
            session.transaction().addListener(use);
        }
        return use;
    }

    /// Whoever may write to an identity column may use its sequence.
    private void permitDrawing(Use use) {
        SequenceDefinition.Owner owner = use.declared().owner();
        Relation table = owner != null && owner.isIdentity() ? catalog.relation(owner.table()) : null;
        if (table == null
                || !Access.of(session)
                        .allowanceOnAnyColumn(session.roleOid(), table)
                        .privileges()
                        .overlaps(Privileges.of(Privilege.INSERT, Privilege.UPDATE))) {
            require(use, Privilege.USAGE, Privilege.UPDATE);
        }
        use.drawingRole = session.roleOid();
    }

    private void require(Use use, Privilege... anyOf) {
        Access.of(session).require(use.sequence.relation(), anyOf);
    }

    private void requireWritable(Use use, String function) {
        if (!use.sequence.relation().namespace().isTemporary()) {
            session.requireWritable(function);
        }
    }

    private static SqlException exhausted(Use use) {
        SequenceSteps steps = use.declared().steps();
        boolean rises = steps.increment() > 0;
        return new SqlException(
                SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
                "nextval: reached " + (rises ? "maximum" : "minimum") + " value of sequence " + use.quotedName() + " ("
                        + (rises ? steps.maximum() : steps.minimum()) + ")");
    }
}
