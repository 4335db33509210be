package rubus.storage.btree;

import rubus.storage.buffer.Buffer;

/// Finds leaves for one cursor or writer. Once two descents in a row have ended on the same leaf, as they do while keys
/// come in order, it tries that leaf first.
///
/// The block may since have been split, freed or reused, so it counts only if its own contents vouch for it.
final class LeafFinder {
    private final BTree tree;
    private int lastBlock = Node.NO_BLOCK;
    private boolean isRepeating;

    LeafFinder(BTree tree) {
        this.tree = tree;
    }

    /// Pins and locks the leaf on which a position lies. The caller holds no page of the tree.
    Buffer lock(Position target, boolean exclusive) {
        if (isRepeating) {
            Buffer guess = tree.file().pin(lastBlock);
            guess.lock(exclusive);
            Node node = new Node(guess.page());
            if (node.isLeaf() && node.surelyHolds(target)) {
                return guess;
            }
            guess.unlock(exclusive);
            guess.unpin();
        }
        Buffer leaf = tree.descend(target, 0, exclusive);
        isRepeating = leaf.block() == lastBlock && lastBlock != Node.ROOT_BLOCK;
        lastBlock = leaf.block();
        return leaf;
    }
}
