// dispatch SHADER.spv WORKGROUPS: runs the entry point `main` on a software Vulkan driver. Standard
// input fills the storage buffer at set 0 and binding 0, which then goes to standard output.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define REQUIRE(condition) \
  do { if (!(condition)) { fprintf(stderr, "failed: %s\n", #condition); exit(1); } } while (0)
#define CALL(call) REQUIRE((call) == VK_SUCCESS)
#define INFO(Type, TAG, ...) &(Vk##Type){.sType = VK_STRUCTURE_TYPE_##TAG, __VA_ARGS__}

enum { MOST_WORDS = 1 << 18, MOST_DEVICES = 16 };
static uint32_t code[MOST_WORDS], data[MOST_WORDS];

static VkDevice software_device(void) {
  VkInstance instance;
  CALL(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO,
      .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1)),
      NULL, &instance));
  VkPhysicalDevice all[MOST_DEVICES], software = NULL;
  uint32_t count = MOST_DEVICES;
  CALL(vkEnumeratePhysicalDevices(instance, &count, all));
  for (uint32_t index = 0; index < count; index++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(all[index], &properties);
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) software = all[index];
  }
  REQUIRE(software != NULL);
  // Mesa's has one family of queues, and one type of memory, which the host can see.
  VkDevice device;
  CALL(vkCreateDevice(software, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
      .pQueueCreateInfos = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                .pQueuePriorities = &(float){1})),
      NULL, &device));
  return device;
}

static VkBuffer mapped_buffer(VkDevice device, size_t size, void **mapped) {
  VkBuffer buffer;
  CALL(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = size,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT), NULL, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkDeviceMemory memory;
  CALL(vkAllocateMemory(device,
      INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), NULL, &memory));
  CALL(vkBindBufferMemory(device, buffer, memory, 0));
  CALL(vkMapMemory(device, memory, 0, size, 0, mapped));
  return buffer;
}

static VkDescriptorSet bound_set(VkDevice device, VkBuffer buffer, VkDescriptorSetLayout *layout) {
  const VkDescriptorType kind = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  CALL(vkCreateDescriptorSetLayout(device,
      INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
           .pBindings = &(VkDescriptorSetLayoutBinding){0, kind, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL}),
      NULL, layout));
  VkDescriptorPool pool;
  CALL(vkCreateDescriptorPool(device, INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
      .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){kind, 1}), NULL, &pool));
  VkDescriptorSet set;
  CALL(vkAllocateDescriptorSets(device, INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = pool, .descriptorSetCount = 1, .pSetLayouts = layout), &set));
  vkUpdateDescriptorSets(device, 1, INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set,
      .descriptorCount = 1, .descriptorType = kind,
      .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}), 0, NULL);
  return set;
}

int main(int argc, char **argv) {
  REQUIRE(argc == 3);
  FILE *file = fopen(argv[1], "rb");
  REQUIRE(file != NULL);
  size_t code_size = fread(code, 1, sizeof code, file), size = fread(data, 1, sizeof data, stdin);

  VkDevice device = software_device();
  void *mapped;
  VkDescriptorSetLayout set_layout;
  VkDescriptorSet set = bound_set(device, mapped_buffer(device, size, &mapped), &set_layout);
  memcpy(mapped, data, size);

  VkShaderModule shader;
  CALL(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO,
      .codeSize = code_size, .pCode = code), NULL, &shader));
  VkPipelineLayout layout;
  CALL(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = 1, .pSetLayouts = &set_layout), NULL, &layout));
  VkPipeline pipeline;
  CALL(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
      INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .layout = layout,
           .stage = *INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = shader, .pName = "main")),
      NULL, &pipeline));

  VkCommandPool pool;
  CALL(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO), NULL, &pool));
  VkCommandBuffer commands;
  CALL(vkAllocateCommandBuffers(device, INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = pool, .commandBufferCount = 1), &commands));
  CALL(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  vkCmdDispatch(commands, (uint32_t)atoi(argv[2]), 1, 1);
  CALL(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  CALL(vkQueueSubmit(queue, 1,
      INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
  CALL(vkQueueWaitIdle(queue));
  return fwrite(mapped, 1, size, stdout) == size ? 0 : 1;
}
