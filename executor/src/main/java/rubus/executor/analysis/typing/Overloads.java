package rubus.executor.analysis.typing;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.Function;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;

/// Chooses among the functions or operators of one name, by the steps of sections 10.2 and 10.3 of the manual.
final class Overloads {
    /// @param declared the type of the parameter that each of the call's arguments would go to
    record Candidate<F extends Function>(F function, List<DataType> declared) {}

    private final Coercion coercion;
    private final CommonType commonType;

    Overloads(Coercion coercion, CommonType commonType) {
        this.coercion = coercion;
        this.commonType = commonType;
    }

    static <F extends Function> List<Candidate<F>> exact(List<Candidate<F>> candidates, List<DataType> actual) {
        return filter(candidates, declared -> declared.equals(actual));
    }

    /// The best candidates: none if none fits, and several if the call is ambiguous.
    <F extends Function> List<Candidate<F>> best(List<Candidate<F>> candidates, List<DataType> actual) {
        List<Candidate<F>> left = filter(candidates, declared -> accepts(declared, actual));
        List<DataType> bases = actual.stream().map(DataType::baseType).toList();
        left = most(left, bases, (parameter, argument) -> parameter == argument);
        left = most(
                left,
                bases,
                (parameter, argument) -> parameter == argument
                        || (parameter.isPreferred() && parameter.category() == argument.category()));
        if (left.size() > 1) {
            left = byCategoriesOfUnknowns(left, actual);
        }
        return left.size() > 1 ? assumingOneType(left, bases) : left;
    }

    Polymorphism polymorphism(Candidate<?> candidate, List<DataType> actual) {
        return Objects.requireNonNull(Polymorphism.deduce(candidate.declared(), actual, commonType));
    }

    private boolean accepts(List<DataType> declared, List<DataType> actual) {
        boolean polymorphic = false;
        for (int i = 0; i < actual.size(); i++) {
            DataType parameter = declared.get(i);
            if (Polymorphism.isPolymorphic(parameter)) {
                polymorphic = true;
            } else if (parameter != Types.ANY && !coercion.allows(actual.get(i), parameter, CastContext.IMPLICIT)) {
                return false;
            }
        }
        return !polymorphic || Polymorphism.deduce(declared, actual, commonType) != null;
    }

    /// The candidates for which the test holds at the most arguments of known type.
    private static <F extends Function> List<Candidate<F>> most(
            List<Candidate<F>> candidates, List<DataType> actual, BiPredicate<DataType, DataType> test) {
        ToIntFunction<List<DataType>> score = declared -> (int) IntStream.range(0, actual.size())
                .filter(i -> actual.get(i) != Types.UNKNOWN && test.test(declared.get(i), actual.get(i)))
                .count();
        int best = candidates.stream()
                .map(Candidate::declared)
                .mapToInt(score)
                .max()
                .orElse(0);
        return filter(candidates, declared -> score.applyAsInt(declared) == best);
    }

    /// An unknown argument is taken for a string if any candidate wants one, and otherwise for what all candidates
    /// want.
    private static <F extends Function> List<Candidate<F>> byCategoriesOfUnknowns(
            List<Candidate<F>> candidates, List<DataType> actual) {
        List<Candidate<F>> left = candidates;
        for (int i = 0; i < actual.size(); i++) {
            if (actual.get(i) != Types.UNKNOWN) {
                continue;
            }
            int argument = i;
            List<DataType> wanted = candidates.stream()
                    .map(candidate -> candidate.declared().get(argument))
                    .toList();
            Set<TypeCategory> categories =
                    wanted.stream().map(DataType::category).collect(Collectors.toSet());
            if (categories.size() > 1 && !categories.contains(TypeCategory.STRING)) {
                return candidates;
            }
            TypeCategory category = categories.size() > 1
                    ? TypeCategory.STRING
                    : wanted.getFirst().category();
            boolean preferred = wanted.stream().anyMatch(type -> type.category() == category && type.isPreferred());
            left = filter(
                    left,
                    declared -> declared.get(argument).category() == category
                            && (!preferred || declared.get(argument).isPreferred()));
        }
        return left.isEmpty() ? candidates : left;
    }

    /// If all known arguments have one type, the unknown ones may be meant to have it too.
    private <F extends Function> List<Candidate<F>> assumingOneType(
            List<Candidate<F>> candidates, List<DataType> actual) {
        List<DataType> known =
                actual.stream().filter(type -> type != Types.UNKNOWN).distinct().toList();
        if (known.size() != 1) {
            return candidates;
        }
        List<Candidate<F>> left =
                filter(candidates, declared -> accepts(declared, Collections.nCopies(actual.size(), known.getFirst())));
        return left.size() == 1 ? left : candidates;
    }

    private static <F extends Function> List<Candidate<F>> filter(
            List<Candidate<F>> candidates, Predicate<List<DataType>> test) {
        return candidates.stream()
                .filter(candidate -> test.test(candidate.declared()))
                .toList();
    }
}
