package rubus.executor.command.sequence;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.type.DataType;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.SequenceOptions;
import rubus.executor.syntax.tree.SequenceOptions.Clause;
import rubus.storage.error.SqlException;
import rubus.storage.sequence.SequenceSteps;

/// Works out what the clauses of a statement make of a sequence, and checks that they agree with each other.
///
/// @param old the sequence as it is; null for a new one
record SequenceRules(SequenceOptions options, @Nullable SequenceDefinition old) {
    SequenceDefinition define(DataType type) {
        long increment = number(Clause.INCREMENT, old == null ? 1 : old.steps().increment());
        if (increment == 0) {
            throw invalid("INCREMENT must not be zero");
        }
        long maximum = bound(Clause.MAXVALUE, type, increment > 0 ? greatest(type) : -1);
        long minimum = bound(Clause.MINVALUE, type, increment > 0 ? 1 : least(type));
        if (minimum >= maximum) {
            throw invalid("MINVALUE (" + minimum + ") must be less than MAXVALUE (" + maximum + ")");
        }
        Option cycle = options.get(Clause.CYCLE);
        SequenceSteps steps = new SequenceSteps(
                increment,
                minimum,
                maximum,
                cycle != null
                        ? cycle.booleanValue()
                        : old != null && old.steps().cycles());
        long start = within(steps, Clause.START, number(Clause.START, old == null ? steps.origin() : old.start()));
        long cache = number(Clause.CACHE, old == null ? 1 : old.cache());
        if (cache <= 0) {
            throw invalid("CACHE (" + cache + ") must be greater than zero");
        }
        return new SequenceDefinition(type, start, steps, cache, old == null ? null : old.owner());
    }

    boolean restarts() {
        return options.get(Clause.RESTART) != null;
    }

    /// The value that the sequence goes on from, which is `current` unless it is restarted.
    long position(SequenceDefinition sequence, long current) {
        return within(
                sequence.steps(), Clause.RESTART, restarts() ? number(Clause.RESTART, sequence.start()) : current);
    }

    /// A bound that was the limit of the old type becomes that of the new.
    private long bound(Clause clause, DataType type, long usual) {
        boolean isUpper = clause == Clause.MAXVALUE;
        long bound = number(clause, usual);
        if (old != null && options.get(clause) == null) {
            long current = isUpper ? old.steps().maximum() : old.steps().minimum();
            bound = current == limit(old.type(), isUpper) ? limit(type, isUpper) : current;
        }
        if (bound < least(type) || bound > greatest(type)) {
            throw invalid(clause + " (" + bound + ") is out of range for sequence data type " + type);
        }
        return bound;
    }

    private long number(Clause clause, long otherwise) {
        Option option = options.get(clause);
        return option == null || option.value() == null ? otherwise : parse(option.value());
    }

    private static long parse(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw text.matches("-?\\d+")
                    ? new SqlException(
                            NUMERIC_VALUE_OUT_OF_RANGE, "value \"" + text + "\" is out of range for type bigint", e)
                    : new SqlException(
                            INVALID_TEXT_REPRESENTATION, "invalid input syntax for type bigint: \"" + text + '"', e);
        }
    }

    private static long within(SequenceSteps steps, Clause clause, long value) {
        if (value < steps.minimum()) {
            throw invalid(clause + " value (" + value + ") cannot be less than MINVALUE (" + steps.minimum() + ")");
        }
        if (value > steps.maximum()) {
            throw invalid(clause + " value (" + value + ") cannot be greater than MAXVALUE (" + steps.maximum() + ")");
        }
        return value;
    }

    private static long limit(DataType type, boolean isUpper) {
        return isUpper ? greatest(type) : least(type);
    }

    private static long least(DataType type) {
        return -1L << (type.length() * Byte.SIZE - 1);
    }

    private static long greatest(DataType type) {
        return ~least(type);
    }

    private static SqlException invalid(String message) {
        return new SqlException(INVALID_PARAMETER_VALUE, message);
    }
}
