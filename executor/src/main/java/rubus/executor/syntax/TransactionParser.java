package rubus.executor.syntax;

import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.TransactionControl;

/// Parses transaction control.
final class TransactionParser {
    private final TokenCursor cursor;

    TransactionParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    TransactionControl statement() {
        cursor.refuse("commit", "prepared");
        cursor.refuse("rollback", "prepared");
        if (cursor.acceptPhrase("start", "transaction")) {
            return new TransactionControl.Begin(modes(false), true);
        }
        if (cursor.accept("savepoint")) {
            return new TransactionControl.Savepoint(cursor.name());
        }
        if (cursor.accept("release")) {
            return new TransactionControl.Release(savepoint());
        }
        String verb = cursor.next().key();
        cursor.acceptAny("work", "transaction");
        return switch (verb) {
            case "begin" -> new TransactionControl.Begin(modes(false), false);
            case "commit", "end" -> new TransactionControl.Commit(chain());
            default ->
                verb.equals("rollback") && cursor.accept("to")
                        ? new TransactionControl.RollbackTo(savepoint())
                        : new TransactionControl.Rollback(chain());
        };
    }

    /// The commas between modes are optional, and of two that disagree the later wins.
    TransactionControl.Modes modes(boolean required) {
        String isolation = null;
        Boolean readOnly = null;
        Boolean deferrable = null;
        for (boolean more = required || !cursor.atEnd(); more; more = cursor.accept(",") || !cursor.atEnd()) {
            if (cursor.acceptPhrase("isolation", "level")) {
                isolation = isolationLevel();
            } else if (cursor.accept("read")) {
                readOnly = cursor.expectAny("only", "write").equals("only");
            } else {
                deferrable = !cursor.accept("not");
                cursor.expect("deferrable");
            }
        }
        return new TransactionControl.Modes(isolation, readOnly, deferrable);
    }

    private String isolationLevel() {
        if (cursor.acceptPhrase("repeatable", "read")) {
            return "repeatable read";
        }
        return cursor.accept("read")
                ? "read " + cursor.expectAny("committed", "uncommitted")
                : cursor.expectAny("serializable");
    }

    private String savepoint() {
        if (cursor.peek(1).isName()) {
            cursor.accept("savepoint");
        }
        return cursor.name();
    }

    private boolean chain() {
        if (!cursor.accept("and")) {
            return false;
        }
        boolean chain = !cursor.accept("no");
        cursor.expect("chain");
        return chain;
    }
}
