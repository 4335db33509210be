package rubus.executor.operator;

/// A source whose rows the copies of a [Team] can divide among them.
interface SharedScan extends Source {
    /// A number that rises with the morsel that the last rows came from. It takes at most [#POSITION_BITS] until
    /// the end.
    long position();

    int POSITION_BITS = 48;
}
