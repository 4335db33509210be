package rubus.storage.heap;

import java.util.HashMap;
import java.util.Map;
import rubus.storage.page.Page;
import rubus.storage.transaction.Snapshot;

/// Where one reader may join the long HOT chains that its own transaction has made, which cannot be pruned until that
/// ends. Without this, a loop that updates one row would walk all of the row's versions each time.
///
/// A snapshot that sees the insertion of a version of its own transaction sees none before it in the chain. And that
/// version stays where it is for as long as the transaction owns its id.
final class ChainShortcuts {
    private static final int MOST_CHAINS = 4096;

    private record Shortcut(int item, long inserter, int command) {}

    /// By the address of the chain's root.
    private final Map<Long, Shortcut> shortcuts = new HashMap<>();

    /// The item at which a snapshot can begin to look for its version, or [HotChains#END] if none is known.
    int start(long root, Snapshot snapshot) {
        Shortcut known = shortcuts.isEmpty() ? null : shortcuts.get(root);
        if (known == null) {
            return HotChains.END;
        }
        if (!snapshot.transaction().owns(known.inserter)) {
            shortcuts.clear();
            return HotChains.END;
        }
        return Integer.compareUnsigned(known.command, snapshot.commandId()) < 0 ? known.item : HotChains.END;
    }

    /// Notes a version in a chain, if the snapshot's transaction has made it.
    void note(long root, Page page, int item, Snapshot snapshot) {
        int at = page.itemOffset(item);
        long inserter = snapshot.widen(TupleHeader.xmin(page, at));
        if (!TupleHeader.isFrozen(TupleHeader.infomask(page, at))
                && snapshot.transaction().owns(inserter)) {
            if (shortcuts.size() == MOST_CHAINS) {
                shortcuts.clear();
            }
            shortcuts.put(root, new Shortcut(item, inserter, TupleHeader.cmin(page, at, snapshot.transaction())));
        }
    }
}
