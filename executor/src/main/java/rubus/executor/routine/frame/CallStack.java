package rubus.executor.routine.frame;

import static rubus.storage.error.SqlState.INVALID_TRANSACTION_TERMINATION;
import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// The routines that a session is running, and the queries that they have open.
public final class CallStack {
    /// Well within a session's stack, so that a runaway recursion is stopped between two statements.
    public static final int MAX_DEPTH = 2000;

    private final Host host;
    private final List<Frame> frames = new ArrayList<>();
    private final List<RowStream> streams = new ArrayList<>();

    /// The last error that was told where it happened.
    private @Nullable SqlException located;

    public CallStack(Host host) {
        this.host = host;
    }

    public boolean isEmpty() {
        return frames.isEmpty();
    }

    public Host host() {
        return host;
    }

    /// Whether a statement of some routine is reading or writing the table with this OID.
    public boolean uses(int table) {
        return streams.stream().anyMatch(stream -> stream.reads(table))
                || frames.stream().anyMatch(frame -> frame.uses(table));
    }

    public int triggerDepth() {
        return (int) frames.stream().filter(Frame::isOfTrigger).count();
    }

    /// Where each routine is, innermost first.
    public String describe() {
        return frames.reversed().stream().map(Frame::describe).collect(Collectors.joining("\n"));
    }

    /// Gives an error the whole stack as its context, unless a routine further in has done so.
    public SqlException locate(SqlException error) {
        return error == located ? error : alreadyLocated(error.inContext(describe()));
    }

    /// Notes that an error which is thrown again has its context.
    public SqlException alreadyLocated(SqlException error) {
        located = error;
        return error;
    }

    /// Whether a procedure that began now could commit: only CALL and DO lie between it and a client in no transaction.
    boolean allowsTransactionControl() {
        return frames.isEmpty() ? !host.context().isInBlock() : frames.getLast().passesTransactionControl();
    }

    /// The loops that are under way go on with the rows that their queries would have given.
    public void endTransaction(boolean commit, boolean chain) {
        if (!frames.getLast().controlsTransactions()) {
            throw new SqlException(INVALID_TRANSACTION_TERMINATION, "invalid transaction termination");
        }
        streams.forEach(RowStream::hold);
        host.endTransaction(commit, chain);
    }

    void push(Frame frame) {
        if (frames.size() == MAX_DEPTH) {
            throw new SqlException(STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                    .detail("Calls of functions, procedures and triggers nest at most " + MAX_DEPTH + " deep.");
        }
        frames.add(frame);
    }

    void pop() {
        frames.removeLast();
        if (frames.isEmpty()) {
            located = null;
        }
    }

    void opened(RowStream stream) {
        streams.add(stream);
    }

    void closed() {
        streams.removeLast();
    }
}
