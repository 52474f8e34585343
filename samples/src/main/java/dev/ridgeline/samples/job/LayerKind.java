package dev.ridgeline.samples.job;

/** What a layer runs in each direction, and the name of the autograd node that runs the second. */
public record LayerKind(Operator forward, String backwardNode, Operator backward) {
    public static final LayerKind LINEAR = new LayerKind(
            Operator.onCube("aten::addmm", "aclnnAddmm", "MatMulV2"),
            "AddmmBackward0",
            Operator.onCube("aten::mm", "aclnnMm", "MatMulV2"));
    public static final LayerKind CONVOLUTION = new LayerKind(
            Operator.onCube("aten::convolution", "aclnnConvolution", "Conv2D"),
            "ConvolutionBackward0",
            Operator.onCube("aten::convolution_backward", "aclnnConvolutionBackward", "Conv2DBackpropFilter"));
    public static final LayerKind LAYER_NORM = new LayerKind(
            Operator.onVector("aten::native_layer_norm", "aclnnLayerNorm", "LayerNormV3"),
            "NativeLayerNormBackward0",
            Operator.onVector("aten::native_layer_norm_backward", "aclnnLayerNormBackward", "LayerNormGradV3"));
    public static final LayerKind GELU = new LayerKind(
            Operator.onVector("aten::gelu", "aclnnGelu", "Gelu"),
            "GeluBackward0",
            Operator.onVector("aten::gelu_backward", "aclnnGeluBackward", "GeluGrad"));
    public static final LayerKind LOSS = new LayerKind(
            Operator.onVector("aten::nll_loss_forward", "aclnnNLLLoss", "NLLLoss"),
            "NllLossBackward0",
            Operator.onVector("aten::nll_loss_backward", "aclnnNLLLossBackward", "NLLLossGrad"));
}
