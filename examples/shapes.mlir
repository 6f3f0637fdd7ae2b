// A small network, its gradients, and one layer as JAX writes it. Hover a result whose type has a ? or a *, run
// "MLIR: Why Is This Size Unknown?" on %picked, and "MLIR: Show Model Summary" for the cost.
func.func @main(%images: tensor<8x28x28x3xf32>, %filter: tensor<3x3x3x16xf32>, %bias: tensor<16xf32>, %dense: tensor<32x10xf32>, %keep: tensor<8xi1>) -> (tensor<?x10xf32>, tensor<*xf32>, tensor<*xf32>, tensor<8x4xf32>) {
  %spatial = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %last = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %first = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %conv = "tf.Conv2D"(%images, %filter) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<8x28x28x3xf32>, tensor<3x3x3x16xf32>) -> tensor<8x14x14x16xf32>
  %biased = "tf.BiasAdd"(%conv, %bias) : (tensor<8x14x14x16xf32>, tensor<16xf32>) -> tensor<8x14x14x16xf32>
  %active = "tf.Relu"(%biased) : (tensor<8x14x14x16xf32>) -> tensor<8x14x14x16xf32>
  %pooled = "tf.MaxPool"(%active) <{ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<8x14x14x16xf32>) -> tensor<8x7x7x16xf32>
  %mean = "tf.Mean"(%pooled, %spatial) : (tensor<8x7x7x16xf32>, tensor<2xi32>) -> tensor<8x16xf32>
  %sum = "tf.Sum"(%pooled, %spatial) : (tensor<8x7x7x16xf32>, tensor<2xi32>) -> tensor<*xf32>
  %features = "tf.ConcatV2"(%mean, %sum, %last) : (tensor<8x16xf32>, tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  %logits = "tf.MatMul"(%features, %dense) : (tensor<*xf32>, tensor<32x10xf32>) -> tensor<?x10xf32>
  %scores = "tf.Softmax"(%logits) : (tensor<?x10xf32>) -> tensor<?x10xf32>
  %where = "tf.Where"(%keep) : (tensor<8xi1>) -> tensor<?x1xi64>
  %rows = "tf.Squeeze"(%where) <{squeeze_dims = [1]}> : (tensor<?x1xi64>) -> tensor<?xi64>
  %picked = "tf.GatherV2"(%scores, %rows, %first) : (tensor<?x10xf32>, tensor<?xi64>, tensor<i32>) -> tensor<?x10xf32>
  %gradients:2 = call @gradients(%images, %filter, %mean) : (tensor<8x28x28x3xf32>, tensor<3x3x3x16xf32>, tensor<8x16xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  %head = call @head(%mean) : (tensor<8x16xf32>) -> tensor<8x4xf32>
  return %picked, %gradients#0, %gradients#1, %head : tensor<?x10xf32>, tensor<*xf32>, tensor<*xf32>, tensor<8x4xf32>
}

func.func private @gradients(%images: tensor<8x28x28x3xf32>, %filter: tensor<3x3x3x16xf32>, %error: tensor<8x16xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %origin = "tf.Const"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %column = "tf.Const"() <{value = dense<[8, 1, 1, 16]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %repeats = "tf.Const"() <{value = dense<[1, 14, 14, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %sizes:2 = "tf.ShapeN"(%images, %filter) : (tensor<8x28x28x3xf32>, tensor<3x3x3x16xf32>) -> (tensor<4xi32>, tensor<4xi32>)
  %shaped = "tf.Reshape"(%error, %column) : (tensor<8x16xf32>, tensor<4xi32>) -> tensor<8x1x1x16xf32>
  %own = "tf.Slice"(%shaped, %origin, %column) : (tensor<8x1x1x16xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<8x1x1x16xf32>
  %spread = "tf.Tile"(%own, %repeats) : (tensor<8x1x1x16xf32>, tensor<4xi32>) -> tensor<8x14x14x16xf32>
  %both = "tf.AddN"(%spread, %spread) : (tensor<8x14x14x16xf32>, tensor<8x14x14x16xf32>) -> tensor<8x14x14x16xf32>
  %cast = "tf.Cast"(%both) : (tensor<8x14x14x16xf32>) -> tensor<8x14x14x16xf32>
  %to_images = "tf.Conv2DBackpropInput"(%sizes#0, %filter, %cast) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<4xi32>, tensor<3x3x3x16xf32>, tensor<8x14x14x16xf32>) -> tensor<*xf32>
  %to_filter = "tf.Conv2DBackpropFilter"(%images, %sizes#1, %cast) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<8x28x28x3xf32>, tensor<4xi32>, tensor<8x14x14x16xf32>) -> tensor<*xf32>
  %kept = "tf.Identity"(%to_filter) : (tensor<*xf32>) -> tensor<*xf32>
  return %to_images, %kept : tensor<*xf32>, tensor<*xf32>
}

func.func private @head(%x: tensor<8x16xf32>) -> tensor<8x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %weights = stablehlo.constant dense<0.5> : tensor<4x16xf32>
  %turned = stablehlo.transpose %weights, dims = [1, 0] : (tensor<4x16xf32>) -> tensor<16x4xf32>
  %product = stablehlo.dot_general %x, %turned, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x4xf32>) -> tensor<8x4xf32>
  %total = stablehlo.reduce(%product init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<8x4xf32>, tensor<f32>) -> tensor<8xf32>
  %totals = stablehlo.broadcast_in_dim %total, dims = [0] : (tensor<8xf32>) -> tensor<8x4xf32>
  %shares = stablehlo.divide %product, %totals : tensor<8x4xf32>
  return %shares : tensor<8x4xf32>
}
