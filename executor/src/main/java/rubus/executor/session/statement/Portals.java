package rubus.executor.session.statement;

import static rubus.storage.error.SqlState.DUPLICATE_CURSOR;
import static rubus.storage.error.SqlState.INVALID_CURSOR_NAME;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// A session's portals. SQL and the protocol share their names. A portal ends with the transaction or savepoint that
/// made it, unless it is holdable and that transaction commits.
public final class Portals {
    /// Oldest first.
    private final LinkedHashMap<String, Portal> byName = new LinkedHashMap<>();

    /// Those that the running statement has read, which its failure leaves in an unknown state.
    private final List<Portal> inUse = new ArrayList<>();

    private long nextSerial;
    private long unnamed;

    /// Fails if a portal has the name. The unnamed portal, whose name is empty, is closed instead.
    public void makeRoomFor(String name) {
        if (name.isEmpty()) {
            close(name);
        } else if (byName.containsKey(name)) {
            throw new SqlException(DUPLICATE_CURSOR, "cursor \"" + name + "\" already exists");
        }
    }

    public void add(Portal portal) {
        portal.serial = nextSerial++;
        byName.put(portal.description().name(), portal);
    }

    /// A name for a cursor that a routine opens without giving it one.
    public String unusedName() {
        String name;
        do {
            name = "<unnamed portal " + ++unnamed + ">";
        } while (byName.containsKey(name));
        return name;
    }

    public @Nullable Portal find(String name) {
        return byName.get(name);
    }

    /// Like [#find], but an unknown name is an error.
    ///
    /// @param kind what the client calls it: `portal` or `cursor`
    public Portal get(String kind, String name) {
        Portal portal = byName.get(name);
        if (portal == null) {
            throw new SqlException(INVALID_CURSOR_NAME, kind + " \"" + name + "\" does not exist");
        }
        return portal;
    }

    public Collection<Portal> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    /// Starts the portal if need be, for the running statement to read.
    public Cursor use(Portal portal) {
        inUse.add(portal);
        return portal.cursor();
    }

    public void statementSucceeded() {
        inUse.clear();
    }

    public void statementFailed() {
        while (!inUse.isEmpty()) {
            inUse.removeLast().finish();
        }
    }

    public boolean anyReads(int table) {
        return byName.values().stream().anyMatch(portal -> portal.reads(table));
    }

    public void close(String name) {
        Portal portal = byName.get(name);
        if (portal != null) {
            if (portal.isLent()) {
                throw new SqlException(SqlState.INVALID_CURSOR_STATE, "cannot drop active portal \"" + name + "\"");
            }
            byName.remove(name);
            portal.finish();
        }
    }

    /// A point in time that [#closeSince] can return to.
    public long mark() {
        return nextSerial;
    }

    public void closeSince(long mark) {
        while (!byName.isEmpty() && byName.lastEntry().getValue().serial >= mark) {
            byName.pollLastEntry().getValue().finish();
        }
    }

    /// Readies the portals for a commit: stores the rows of the holdable ones and closes the others.
    public void holdOrClose() {
        if (byName.isEmpty()) {
            return;
        }
        for (var portals = byName.values().iterator(); portals.hasNext(); ) {
            Portal portal = portals.next();
            if (portal.description().holdable() && !portal.isSpent()) {
                portal.cursor().detach();
            } else {
                portals.remove();
                portal.finish();
            }
        }
    }
}
