export const CLUSTER = "tf_device.cluster";
export const CLUSTER_FUNC = "tf_device.cluster_func";
export const LAUNCH = "tf_device.launch";
export const RETURN = "tf_device.return";
