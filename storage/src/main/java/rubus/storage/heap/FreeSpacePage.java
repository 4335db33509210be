package rubus.storage.heap;

import rubus.storage.page.Page;

/// A page of the [FreeSpaceMap]: a binary tree of bytes in which each parent is the larger of its children.
///
/// | offset | size  | field                                              |
/// |--------|-------|----------------------------------------------------|
/// | 24     | 4     | the slot at which the next search starts           |
/// | 28     | 16383 | the inner nodes, level by level from the root      |
/// | 16411  | 16357 | the leaves, one for each slot                      |
public record FreeSpacePage(Page page) {
    private static final int NEXT_SLOT = Page.HEADER_BYTES;
    private static final int FIRST_NODE = NEXT_SLOT + Integer.BYTES;
    private static final int INNER_NODES = Page.SIZE / 2 - 1;

    public static final int NODES = Page.SIZE - FIRST_NODE;
    static final int SLOTS = NODES - INNER_NODES;
    static final int NO_SLOT = -1;

    /// The last level is not complete, and the nodes that it lacks count as zero.
    public int node(int index) {
        return index < NODES ? page.getUnsignedByte(FIRST_NODE + index) : 0;
    }

    public int nextSlot() {
        return page.getInt(NEXT_SLOT);
    }

    int largest() {
        return node(0);
    }

    int get(int slot) {
        return node(INNER_NODES + slot);
    }

    /// Returns whether that changed anything.
    boolean set(int slot, int value) {
        if (page.isNew()) {
            page.initialize(0);
        } else if (get(slot) == value) {
            return false;
        }
        int index = INNER_NODES + slot;
        page.putByte(FIRST_NODE + index, value);
        while (index > 0) {
            index = (index - 1) / 2;
            page.putByte(FIRST_NODE + index, Math.max(node(2 * index + 1), node(2 * index + 2)));
        }
        return true;
    }

    void setNextSlot(int slot) {
        page.putInt(NEXT_SLOT, slot);
    }

    /// The first slot with at least `wanted`, looking from the next slot to the end and then from the start.
    int find(int wanted) {
        if (largest() < wanted) {
            return NO_SLOT;
        }
        int index = INNER_NODES + Math.floorMod(nextSlot(), SLOTS);
        while (node(index) < wanted) {
            // A left child has an odd index. Move to the nearest subtree on the right, or failing that to the root.
            while (index > 0 && index % 2 == 0) {
                index = (index - 1) / 2;
            }
            if (index > 0) {
                index++;
            }
        }
        while (index < INNER_NODES) {
            index = node(2 * index + 1) >= wanted ? 2 * index + 1 : 2 * index + 2;
        }
        return index - INNER_NODES;
    }
}
