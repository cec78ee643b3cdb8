// Turns an extractive question-answering model into a ranker. Its head gives each token a start and an end logit, and
// points at the first token to say "no answer". node-llama-cpp reads back only a pooled output, so one more layer pools
// them by attention. The ranker's logit is then max(start) + max(end) - start[0] - end[0]: 0 if there is no answer.
import { dot } from "../../../formats/text/vectors.ts";
import type { Tensor } from "./gguf-writer.ts";
import type { SourceTensor } from "./safetensors.ts";

export interface Dimensions {
  readonly num_hidden_layers: number;
  readonly hidden_size: number;
  readonly intermediate_size: number;
  readonly num_attention_heads: number;
}

/** Multiplies the logits before the attention's softmax, which then takes the maximum. */
const SHARPNESS = 20;
/** A constant of this size swamps the variance that the layer's norms divide by, which makes them linear. */
const BALLAST = 100;

function centred(vector: Float32Array): Float32Array {
  const mean = vector.reduce((sum, value) => sum + value, 0) / vector.length;
  return vector.map((value) => value - mean);
}

/** A vector of mean 0 and variance 1, at right angles to a centred one. */
function orthogonalTo(vector: Float32Array): Float32Array {
  const signs = vector.map((_, at) => (-1) ** at);
  const along = dot(signs, vector) / dot(vector, vector);
  const rest = signs.map((sign, at) => sign - along * vector[at]!);
  const deviation = Math.sqrt(dot(rest, rest) / rest.length);
  return rest.map((value) => value / deviation);
}

function tensor(name: string, shape: number[], valueAt: ((row: number, column: number) => number) | null): Tensor {
  const [width, size] = [shape.at(-1)!, shape.reduce((product, length) => product * length)];
  const values = (): Float32Array =>
    new Float32Array(size).map((_, at) => valueAt?.(Math.floor(at / width), at % width) ?? 0);
  return { name, shape, type: valueAt || shape.length === 1 ? "F32" : "Q4_0", chunks: () => [values()] };
}

/** `body` is the converted encoder, and `head` its two rows of weights. Returns the body with the added layer. */
export function withSpanHead(body: readonly Tensor[], head: SourceTensor, dimensions: Dimensions): Tensor[] {
  const { num_hidden_layers: layers, hidden_size: width, intermediate_size: inner } = dimensions;
  const headWidth = width / dimensions.num_attention_heads;
  // The body's last norm gives up its gain to the head, so that its output is centred. Its bias cancels out.
  const lastNorm = `blk.${layers - 1}.layer_output_norm`;
  const [gain] = body.find(({ name }) => name === `${lastNorm}.weight`)!.chunks();
  const logits = [0, 1].map((row) => centred(head.read(row, 1).map((weight, at) => weight * gain![at]!)));
  const sum = logits[0]!.map((start, at) => start + logits[1]![at]!);
  const [ballast, squaredLength] = [orthogonalTo(sum), dot(sum, sum)];

  // The first channel of the first attention head carries the start logit, and that of the second the end logit.
  const logitAt = (channel: number): Float32Array | undefined => logits[channel / headWidth];
  const linear = (
    name: string,
    shape: number[],
    weight: Parameters<typeof tensor>[2],
    bias?: (at: number) => number,
  ): Tensor[] => [
    tensor(`${name}.weight`, shape, weight),
    tensor(`${name}.bias`, shape.slice(0, 1), (_, at) => bias?.(at) ?? 0),
  ];
  const plainNorm = (name: string): Tensor[] => linear(name, [width], () => 1);
  const [layer, square] = [`blk.${layers}`, [width, width]];
  return [
    ...body.filter(({ name }) => !name.startsWith(lastNorm)),
    ...plainNorm(lastNorm),
    ...linear(`${layer}.attn_q`, square, null, (at) => (logitAt(at) ? SHARPNESS * Math.sqrt(headWidth) : 0)),
    ...linear(`${layer}.attn_k`, square, (row, column) => logitAt(row)?.[column] ?? 0),
    ...linear(`${layer}.attn_v`, square, (row, column) => logitAt(row)?.[column] ?? 0),
    // Takes both maxima from the first token's own logits, which the residual connection brings.
    ...linear(
      `${layer}.attn_output`,
      square,
      (row, column) => (logitAt(column) ? -sum[row]! / squaredLength : 0),
      (at) => BALLAST * ballast[at]!,
    ),
    ...plainNorm(`${layer}.attn_output_norm`),
    ...linear(`${layer}.ffn_up`, [inner, width], null),
    ...linear(`${layer}.ffn_down`, [width, inner], null),
    ...plainNorm(`${layer}.layer_output_norm`),
    ...linear("cls.output", [1, width], (_, column) => -BALLAST * sum[column]!),
  ];
}
