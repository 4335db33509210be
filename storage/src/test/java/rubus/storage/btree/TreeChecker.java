package rubus.storage.btree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;

/// Checks a resting tree's structure: order, bounds, sibling links, and that no page is lost or used twice.
public final class TreeChecker {
    private final BTree tree;
    private final Set<Integer> seen = new HashSet<>();
    private final Map<Integer, Integer> lastOfLevel = new HashMap<>();
    private final Map<Integer, Integer> expectedOfLevel = new HashMap<>();
    private final List<Bytes> entries = new ArrayList<>();

    private TreeChecker(BTree tree) {
        this.tree = tree;
    }

    /// Returns the entries, killed ones included.
    public static List<Bytes> check(BTree tree) {
        TreeChecker checker = new TreeChecker(tree);
        if (tree.hasRoot()) {
            checker.visit(Node.ROOT_BLOCK, BTreePages.meta(tree).level(), Bytes.EMPTY, null);
            checker.accountForOtherPages();
        }
        assertThat(checker.entries).isSorted().doesNotHaveDuplicates();
        return checker.entries;
    }

    private void visit(int block, int level, Bytes low, @Nullable Bytes high) {
        Node node = read(block);
        assertThat(seen.add(block)).isTrue();
        assertThat(node.isFree()).isFalse();
        assertThat(node.level()).isEqualTo(level);
        assertThat(node.left()).isEqualTo(lastOfLevel.getOrDefault(level, Node.NO_BLOCK));
        assertThat(block).isEqualTo(expectedOfLevel.getOrDefault(level, block));
        lastOfLevel.put(level, block);
        expectedOfLevel.put(level, node.right());
        assertThat(node.isRightmost() ? null : node.item(Node.HIGH_KEY)).isEqualTo(high);
        assertThat(node.isLeaf() || !node.isEmpty()).isTrue();
        for (int item = node.firstItem(); item <= node.lastItem(); item++) {
            if (node.isLeaf()) {
                Bytes entry = node.item(item);
                assertThat(entry.compareTo(low) >= 0 && (high == null || entry.compareTo(high) < 0))
                        .isTrue();
                entries.add(entry);
            } else {
                Bytes from = item == node.firstItem() ? low : node.separator(item);
                visit(node.child(item), level - 1, from, item == node.lastItem() ? high : node.separator(item + 1));
            }
        }
    }

    private void accountForOtherPages() {
        Metapage meta = new Metapage(BTreePages.copy(tree, Metapage.BLOCK));
        int free = 0;
        for (int block = meta.firstFree();
                block != Node.NO_BLOCK;
                block = read(block).right()) {
            assertThat(seen.add(block) && read(block).isFree()).isTrue();
            free++;
        }
        assertThat(free).isEqualTo(meta.freeCount());
        for (int block = Node.ROOT_BLOCK; block < tree.file().blockCount(); block++) {
            assertThat(seen.contains(block) || read(block).page().isNew()).isTrue();
        }
    }

    private Node read(int block) {
        return new Node(BTreePages.copy(tree, block));
    }
}
