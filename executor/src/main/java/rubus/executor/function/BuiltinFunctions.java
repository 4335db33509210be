package rubus.executor.function;

import java.util.List;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.executor.deparse.StoredQueries;
import rubus.executor.deparse.ViewFunctions;
import rubus.executor.function.aggregate.Aggregates;
import rubus.executor.function.aggregate.IntervalSum;
import rubus.executor.function.aggregate.OrderedSetAggregates;
import rubus.executor.function.aggregate.StatisticalAggregates;
import rubus.executor.function.aggregate.WindowFunctions;
import rubus.executor.function.array.ArrayBuilding;
import rubus.executor.function.array.ArrayDimensions;
import rubus.executor.function.array.ArrayElements;
import rubus.executor.function.array.ArraySearch;
import rubus.executor.function.cast.OidCasts;
import rubus.executor.function.cast.Relabelings;
import rubus.executor.function.cast.StringCasts;
import rubus.executor.function.catalog.AbsentObjects;
import rubus.executor.function.catalog.CommentFunctions;
import rubus.executor.function.catalog.DefinitionFunctions;
import rubus.executor.function.catalog.FixedObjects;
import rubus.executor.function.catalog.IndexProperties;
import rubus.executor.function.catalog.InformationFunctions;
import rubus.executor.function.catalog.LargeObjectFunctions;
import rubus.executor.function.catalog.NameFunctions;
import rubus.executor.function.catalog.ObjectNames;
import rubus.executor.function.catalog.PartitionFunctions;
import rubus.executor.function.catalog.SequenceFunctions;
import rubus.executor.function.catalog.ServerInformation;
import rubus.executor.function.catalog.SizeFunctions;
import rubus.executor.function.catalog.SizeText;
import rubus.executor.function.comparison.ComparisonOperators;
import rubus.executor.function.datetime.Constructors;
import rubus.executor.function.datetime.CurrentTime;
import rubus.executor.function.datetime.DateArithmetic;
import rubus.executor.function.datetime.DateBounds;
import rubus.executor.function.datetime.DateTimeCasts;
import rubus.executor.function.datetime.Extraction;
import rubus.executor.function.datetime.IntervalArithmetic;
import rubus.executor.function.datetime.Overlaps;
import rubus.executor.function.datetime.TimestampArithmetic;
import rubus.executor.function.datetime.Truncation;
import rubus.executor.function.datetime.ZonedTimes;
import rubus.executor.function.formatting.TemplateFunctions;
import rubus.executor.function.generic.ArraySyntax;
import rubus.executor.function.generic.EnumFunctions;
import rubus.executor.function.generic.Sampling;
import rubus.executor.function.generic.ValueFunctions;
import rubus.executor.function.generic.ValueSyntax;
import rubus.executor.function.json.JsonAccess;
import rubus.executor.function.json.JsonAggregates;
import rubus.executor.function.json.JsonBuilders;
import rubus.executor.function.json.JsonEditing;
import rubus.executor.function.json.JsonRecords;
import rubus.executor.function.json.JsonbSearch;
import rubus.executor.function.json.PathFunctions;
import rubus.executor.function.network.NetworkFunctions;
import rubus.executor.function.number.BitwiseOperators;
import rubus.executor.function.number.FloatFunctions;
import rubus.executor.function.number.FloatOperators;
import rubus.executor.function.number.IntegerOperators;
import rubus.executor.function.number.LsnOperators;
import rubus.executor.function.number.MoneyOperators;
import rubus.executor.function.number.NumberCasts;
import rubus.executor.function.number.NumericFunctions;
import rubus.executor.function.number.NumericOperators;
import rubus.executor.function.number.NumericPowers;
import rubus.executor.function.number.Series;
import rubus.executor.function.number.Trigonometry;
import rubus.executor.function.pattern.Like;
import rubus.executor.function.pattern.RegexEditing;
import rubus.executor.function.pattern.RegexFunctions;
import rubus.executor.function.pattern.SimilarTo;
import rubus.executor.function.privilege.AclFunctions;
import rubus.executor.function.privilege.PrivilegeInquiries;
import rubus.executor.function.string.BinaryStrings;
import rubus.executor.function.string.BitFunctions;
import rubus.executor.function.string.Characters;
import rubus.executor.function.string.Concatenation;
import rubus.executor.function.string.Conversions;
import rubus.executor.function.string.Digests;
import rubus.executor.function.string.Encodings;
import rubus.executor.function.string.Formatting;
import rubus.executor.function.string.Identifiers;
import rubus.executor.function.string.Lengths;
import rubus.executor.function.string.Quoting;
import rubus.executor.function.string.Splitting;
import rubus.executor.function.string.Substrings;
import rubus.executor.function.string.Trimming;
import rubus.executor.function.string.Uuids;
import rubus.executor.function.transaction.AdvisoryLocks;
import rubus.executor.function.transaction.TransactionFunctions;

/// The list of everything built in that SQL can call.
public final class BuiltinFunctions {
    private static final List<Class<?>> CLASSES = List.of(
            // Numbers
            IntegerOperators.class,
            BitwiseOperators.class,
            FloatOperators.class,
            FloatFunctions.class,
            Trigonometry.class,
            NumericOperators.class,
            NumericFunctions.class,
            NumericPowers.class,
            NumberCasts.class,
            MoneyOperators.class,
            LsnOperators.class,
            Series.class,

            // Values of any type
            StringCasts.class,
            ComparisonOperators.class,
            ArraySyntax.class,
            ValueSyntax.class,
            ValueFunctions.class,
            EnumFunctions.class,
            Sampling.class,
            Aggregates.class,

            // Strings, dates and arrays
            BinaryStrings.class,
            Characters.class,
            Concatenation.class,
            Conversions.class,
            Encodings.class,
            Formatting.class,
            Lengths.class,
            Quoting.class,
            Splitting.class,
            Substrings.class,
            Trimming.class,
            Uuids.class,
            Digests.class,
            Identifiers.class,
            BitFunctions.class,
            NetworkFunctions.class,
            Like.class,
            RegexEditing.class,
            RegexFunctions.class,
            SimilarTo.class,
            Constructors.class,
            CurrentTime.class,
            DateArithmetic.class,
            DateBounds.class,
            DateTimeCasts.class,
            Extraction.class,
            IntervalArithmetic.class,
            IntervalSum.class,
            Overlaps.class,
            TimestampArithmetic.class,
            Truncation.class,
            ArrayBuilding.class,
            ArrayDimensions.class,
            ArrayElements.class,
            ArraySearch.class,
            ZonedTimes.class,
            TemplateFunctions.class,
            // JSON
            JsonAccess.class,
            JsonAggregates.class,
            JsonBuilders.class,
            JsonEditing.class,
            JsonRecords.class,
            JsonbSearch.class,
            PathFunctions.class,

            // Transactions
            TransactionFunctions.class,
            AdvisoryLocks.class,
            // Catalog and administration
            ObjectNames.class,
            NameFunctions.class,
            AclFunctions.class,
            IndexProperties.class,
            FixedObjects.class,
            ViewFunctions.class,
            StoredQueries.class,
            InformationFunctions.class,
            ServerInformation.class,
            DefinitionFunctions.class,
            SequenceFunctions.class,
            CommentFunctions.class,
            AbsentObjects.class,
            PartitionFunctions.class,
            LargeObjectFunctions.class,
            SizeFunctions.class,
            SizeText.class);

    private BuiltinFunctions() {}

    /// A registry's builder with the built-in declarations in it, ready for those of plug-ins.
    public static FunctionRegistry.Builder declare(TypeRegistry types) {
        FunctionRegistry.Builder registry = FunctionRegistry.builder(types);
        CLASSES.forEach(registry::scan);
        Relabelings.declare(registry);
        OidCasts.declare(registry);
        PrivilegeInquiries.declare(registry);
        ComparisonOperators.declare(types, registry);
        Aggregates.declareExtremes(types, registry);
        StatisticalAggregates.declare(registry);
        OrderedSetAggregates.declare(registry);
        WindowFunctions.declare(registry);
        return registry;
    }
}
