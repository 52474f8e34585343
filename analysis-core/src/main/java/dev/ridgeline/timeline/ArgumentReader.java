package dev.ridgeline.timeline;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.github.luben.zstd.ZstdException;
import dev.ridgeline.batch.ArgumentBlocks;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.Arguments;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.EndArguments;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads slices' arguments. It keeps the last few blocks unpacked, since neighbours share them. */
final class ArgumentReader {
    interface Use {
        /** The parser stands on the opening brace, and its offsets count from {@code offset} in the block. */
        void accept(JsonParser parser, byte[] block, int offset) throws IOException;
    }

    private static final int KEPT_BLOCKS = 8;
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final StoredCapture capture;
    private final ArrowColumn blocks;
    private final @Nullable ArrowTable<EndArguments> ofEnds;
    private final Int2ObjectLinkedOpenHashMap<byte[]> unpacked = new Int2ObjectLinkedOpenHashMap<>();

    ArgumentReader(StoredCapture capture) {
        this.capture = capture;
        this.ofEnds = capture.has(CaptureTable.END_ARGUMENTS)
                ? capture.open(CaptureTable.END_ARGUMENTS, AccessMode.MAPPED)
                : null;
        this.blocks = capture.open(CaptureTable.ARGUMENTS, AccessMode.MAPPED).column(Arguments.ZSTD_BLOCK);
    }

    /** Does nothing for {@link Missing#VALUE}. Those of a slice's end event come first, since they take precedence. */
    void read(long reference, Use use) throws IOException {
        if (ofEnds != null) {
            ArrowColumn begins = ofEnds.column(EndArguments.ARGUMENTS);
            int row = begins.firstAtLeast(reference, 0, ofEnds.rows());
            if (row < ofEnds.rows() && begins.get(row) == reference) {
                readObject(ofEnds.column(EndArguments.END_ARGUMENTS).get(row), use);
            }
        }
        readObject(reference, use);
    }

    private void readObject(long reference, Use use) throws IOException {
        if (reference == Missing.VALUE) {
            return;
        }
        int offset = ArgumentBlocks.offset(reference);
        try {
            byte[] block = block(ArgumentBlocks.block(reference));
            try (JsonParser parser = JSON.createParser(block, offset, block.length - offset)) {
                parser.nextToken();
                use.accept(parser, block, offset);
            }
        } catch (JsonParseException | ZstdException damaged) {
            throw new UserException("analysis.arguments_damaged", capture.folder(), damaged);
        }
    }

    private synchronized byte[] block(int index) {
        byte[] block = unpacked.getAndMoveToLast(index);
        if (block == null) {
            block = ArgumentBlocks.unpack(blocks.getBytes(index));
            unpacked.put(index, block);
            if (unpacked.size() > KEPT_BLOCKS) {
                unpacked.removeFirst();
            }
        }
        return block;
    }
}
