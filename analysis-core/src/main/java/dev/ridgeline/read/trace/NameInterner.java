package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.batch.ByteStringInterner;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.batch.LittleEndianLongs;
import dev.ridgeline.dialect.CpuJobNames;
import dev.ridgeline.dialect.MemoryNames;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.LinkKind;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The names, categories and ids of a file. Each distinct spelling is decoded and looked into once, not once in every chunk. */
final class NameInterner {
    /** One spelling, and what is known of it in each role that it has had. */
    static final class InternedName {
        final int index;
        final String text;
        final boolean sizedByFirstInput;
        final int payloadInput;
        final boolean isTaskCategory;
        final boolean isMemoryEvent;
        final String layer;
        final @Nullable LinkKind link;
        private final byte[] utf8;
        private @Nullable DataType dataType;

        /** Its id among the batch's strings, which is good only in the chunk of that number. */
        private int stringId;

        private int chunk = -1;

        /** All of a spelling of up to 16 bytes. */
        private long head;

        private long tail;
        private int spelledLength;

        InternedName(int index, String text) {
            this.index = index;
            this.text = text;
            this.utf8 = text.getBytes(UTF_8);
            this.sizedByFirstInput = TorchNames.isSizedByFirstInput(text);
            this.payloadInput = CpuJobNames.payloadInputOf(text);
            this.isTaskCategory = TorchNames.isTaskCategory(text);
            this.isMemoryEvent = text.equals(MemoryNames.EVENT);
            this.layer = TorchNames.layerOf(text);
            this.link = TorchNames.linkOfFlow(text);
        }

        DataType dataType() {
            if (dataType == null) {
                dataType = TensorTypesAndShapes.typeOf(text);
            }
            return dataType;
        }
    }

    /** Longer names are cut. The whole text is rarely meant as a name, and would be kept in memory. */
    static final int MAX_NAME_CHARS = 16 * 1024;

    /** Where every name is new, there is nothing to gain from keeping more. */
    private static final int KEPT_BYTES = 256 * 1024;

    private static final int RECENT_BITS = 10;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** Processes, threads and categories are short and few, and are found here in one step. */
    private final @Nullable InternedName[] recent = new InternedName[1 << RECENT_BITS];

    private final ByteStringInterner spellings = new ByteStringInterner();
    private final ObjectArrayList<InternedName> words = new ObjectArrayList<>();
    private final EventBatch batch;
    private final TraceFaultCounts faults;
    private int chunk;
    private boolean hasCutName;

    NameInterner(EventBatch batch, TraceFaultCounts faults) {
        this.batch = batch;
        this.faults = faults;
    }

    InternedName of(RawEvent event, int field) {
        int start = event.start(field);
        int length = event.end(field) - start;
        if (length > 2 * Long.BYTES) {
            return lookUp(event, field);
        }
        long head = LittleEndianLongs.prefix(event.bytes, start, length);
        long tail = length > Long.BYTES ? LittleEndianLongs.get(event.bytes, start + length - Long.BYTES) : 0;
        int slot = (int) (((head + 31 * tail) * GOLDEN_RATIO) >>> (Long.SIZE - RECENT_BITS));
        InternedName known = recent[slot];
        if (known == null || known.head != head || known.tail != tail || known.spelledLength != length) {
            known = lookUp(event, field);
            known.head = head;
            known.tail = tail;
            known.spelledLength = length;
            recent[slot] = known;
        }
        return known;
    }

    private InternedName lookUp(RawEvent event, int field) {
        int index = spellings.intern(event.bytes, event.start(field), event.end(field));
        return index < words.size() ? words.get(index) : add(event, field);
    }

    int stringId(InternedName word) {
        if (word.chunk != chunk) {
            word.chunk = chunk;
            word.stringId = batch.strings.intern(word.utf8, 0, word.utf8.length);
        }
        return word.stringId;
    }

    /** Starts the next chunk. A name that was cut is forgotten, so that it is counted whichever thread meets it next. */
    void clear() {
        chunk++;
        if (spellings.byteCount() > KEPT_BYTES || hasCutName) {
            spellings.clear();
            words.clear();
            Arrays.fill(recent, null);
            hasCutName = false;
        }
    }

    private InternedName add(RawEvent event, int field) {
        String text = event.text(field);
        if (text.length() > MAX_NAME_CHARS) {
            text = text.substring(0, MAX_NAME_CHARS) + "…";
            faults.count(TraceFaultCounts.Kind.LONG_NAME, event.start(field));
            hasCutName = true;
        }
        words.add(new InternedName(words.size(), text));
        return words.top();
    }
}
