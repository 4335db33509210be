package rubus.executor.syntax;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.Maintenance;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;

/// Parses VACUUM, ANALYZE, CLUSTER, REINDEX, CHECKPOINT and LOCK.
final class MaintenanceParser {
    private final TokenCursor cursor;

    MaintenanceParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    Maintenance statement() {
        return switch (cursor.next().key()) {
            case "vacuum" -> new Maintenance.Vacuum(options("full", "freeze", "verbose", "analyze"), tables());
            case "analyze", "analyse" -> new Maintenance.Analyze(options("verbose"), tables());
            case "cluster" -> cluster();
            case "reindex" -> reindex();
            case "lock" -> lock();
            default -> new Maintenance.Checkpoint();
        };
    }

    private List<Option> options(String... flags) {
        return cursor.at("(") ? Options.utility(cursor) : Options.flags(cursor, flags);
    }

    private List<Maintenance.TableColumns> tables() {
        return cursor.atEnd()
                ? List.of()
                : cursor.list(() -> new Maintenance.TableColumns(cursor.relation(), cursor.optionalColumns()));
    }

    private Maintenance cluster() {
        List<Option> options = options("verbose");
        if (cursor.atEnd()) {
            return new Maintenance.Cluster(options, null, null);
        }
        if (cursor.peek(1).is("on")) {
            String index = cursor.name();
            cursor.next();
            return new Maintenance.Cluster(options, cursor.qualifiedName(), index);
        }
        return new Maintenance.Cluster(options, cursor.qualifiedName(), cursor.accept("using") ? cursor.name() : null);
    }

    private Maintenance reindex() {
        List<Option> options = new ArrayList<>(options());
        Maintenance.ReindexScope scope = cursor.expectConstant(Maintenance.ReindexScope.class);
        options.addAll(Options.flags(cursor, "concurrently"));
        QualifiedName name = switch (scope) {
            case INDEX, TABLE -> cursor.qualifiedName();
            case SCHEMA -> cursor.unqualifiedName();
            case DATABASE, SYSTEM -> cursor.atEnd() ? null : cursor.unqualifiedName();
        };
        return new Maintenance.Reindex(List.copyOf(options), scope, name);
    }

    private Maintenance lock() {
        cursor.accept("table");
        List<QualifiedName> tables = cursor.list(cursor::relation);
        Maintenance.LockLevel level = Maintenance.LockLevel.ACCESS_EXCLUSIVE;
        if (cursor.accept("in")) {
            level = cursor.expectConstant(Maintenance.LockLevel.class);
            cursor.expect("mode");
        }
        return new Maintenance.Lock(tables, level, cursor.accept("nowait"));
    }
}
