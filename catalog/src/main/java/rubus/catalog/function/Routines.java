package rubus.catalog.function;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// One session's means of finding and running the functions and procedures that users have written. Only the session's
/// thread may run one.
public interface Routines {
    /// Those of a name, in every schema.
    List<Routine> named(String name);

    @Nullable
    Routine byOid(int oid);

    /// Checks the body of a routine that has just been stored, as far as that can be done without running it.
    void validate(Routine routine);

    /// A standard body in which every object is named with its schema, and those objects.
    record BoundBody(String text, List<ObjectAddress> uses) {}

    /// Makes a valid standard body mean the same under any search path.
    BoundBody bind(Routine routine);

    /// Calls a function that returns one value, as a [Kernel] does.
    void apply(Routine routine, Vector[] arguments, Selection rows, Vector out);

    /// Calls any other function, or a procedure, as a [TableKernel] does. It has run to its end on return.
    BatchSource open(Routine routine, Vector[] arguments, int row);

    /// The function of one of a table's or view's triggers.
    TriggerFunction bind(TableDescriptor table, TriggerDescriptor trigger);

    /// How many triggers' functions are running, one within another.
    int triggerDepth();
}
