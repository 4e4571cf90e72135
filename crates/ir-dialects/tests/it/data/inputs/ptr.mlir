!ptr = !ptr.ptr<#ptr.generic_space>
func.func @f(%m: memref<f32, #ptr.generic_space>, %offsets: vector<4xi64>, %mask: vector<4xi1>, %v: vector<4xf32>) {
  %null = ptr.constant #ptr.null : !ptr
  %fixed = ptr.constant #ptr.address<0x10> : !ptr
  %extra = ptr.get_metadata %m : memref<f32, #ptr.generic_space>
  %back = ptr.from_ptr %null metadata %extra : !ptr -> memref<f32, #ptr.generic_space>
  %each = ptr.ptr_add nuw %fixed, %offsets : !ptr, vector<4xi64>
  %a = ptr.gather %each, %mask, %v alignment = 8 : vector<4x!ptr> -> vector<4xf32>
  %b = ptr.masked_load %fixed, %mask, %v : !ptr -> vector<4xf32>
  ptr.scatter %a, %each, %mask : vector<4xf32>, vector<4x!ptr>
  ptr.masked_store %b, %fixed, %mask alignment = 4 : vector<4xf32>, !ptr
  return
}
